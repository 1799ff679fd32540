export { type Client, type ClientOptions, createClient, type Schemas } from './client.ts';
export { type Job, type JobOptions, verifyJob } from './job.ts';
export { ReportError } from './report.ts';
export type { components, operations, paths } from './schema.ts';
export { type SignedRequest, VerificationError, type VerifyOptions, verifySignature } from './signature.ts';
