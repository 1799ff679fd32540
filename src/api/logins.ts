import { LoginView, loginView, SigningSecret } from '../model/view/login.ts';
import { type Api, answer } from './route.ts';

const tags = ['logins'];

export function loginRoutes(api: Api): void {
  api.get(
    '/v1/me',
    {
      schema: {
        tags,
        operationId: 'getMe',
        summary: "Read the caller's login",
        response: { 200: answer('The login.', LoginView) },
      },
    },
    async ({ caller }) => loginView(caller.login),
  );

  api.get(
    '/v1/signing-secret',
    {
      config: { access: 'write' },
      schema: {
        tags,
        operationId: 'getSigningSecret',
        summary: "Read the secret that signs the caller's webhooks",
        description: 'Not for read-only keys.',
        response: { 200: answer('The secret.', SigningSecret) },
      },
    },
    async ({ caller }, reply) => {
      reply.header('cache-control', 'no-store');
      return { secret: caller.login.signing_secret };
    },
  );
}
