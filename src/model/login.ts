import type { Id } from './ids.ts';
import type { Alerts } from './schedule.ts';

export const ROLES = ['member', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export interface Login {
  login_id: Id;
  name: string;
  role: Role;
  allowed_networks: string[];
  max_schedules: number | null;
  alerts: Alerts | null;
  signing_secret: string;
  /** The secret before the last rotation. It signs too, until `previous_secret_until`. */
  previous_secret: string | null;
  previous_secret_until: number | null;
  created_at: number;
}

/** Who is asking: a login, through one of its keys. */
export interface Caller {
  login: Login;
  readOnly: boolean;
}
