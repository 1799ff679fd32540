import Type, { type Static } from 'typebox';
import { id, nullable, oneOf } from '../input/types.ts';
import { type Login, ROLES } from '../login.ts';
import { iso, time } from './json.ts';

export const LoginView = Type.Object(
  {
    login_id: id('The id of the login.'),
    name: Type.String(),
    role: oneOf(ROLES, 'An admin sees every schedule, and a member only its own.'),
    allowed_networks: Type.Array(Type.String(), { description: 'Further CIDR ranges that its webhooks may reach.' }),
    max_schedules: nullable(Type.Integer()),
    created_at: time('When it was made.'),
  },
  { title: 'Login' },
);

export const SigningSecret = Type.Object(
  { secret: Type.String({ description: 'whsec_ and base64, as Standard Webhooks libraries take it.' }) },
  { title: 'SigningSecret' },
);

export function loginView(login: Login): Static<typeof LoginView> {
  const { login_id, name, role, allowed_networks, max_schedules } = login;
  return { login_id, name, role, allowed_networks, max_schedules, created_at: iso(login.created_at) };
}
