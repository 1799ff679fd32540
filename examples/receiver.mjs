// Prints each webhook that Belfry signed, and turns away anything else.
// Usage: BELFRY_KEY=$(cat data/admin.key) node examples/receiver.mjs
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { createClient, verifyJob } from 'belfry/client';

const { BELFRY_URL = 'http://localhost:8080', BELFRY_KEY, PORT = 3000 } = process.env;

// A real receiver is given the secret in its configuration, and needs no key.
const { data, response: answer } = await createClient({ url: BELFRY_URL, key: BELFRY_KEY }).GET('/v1/signing-secret');
if (!data) throw new Error(`Belfry answered ${answer.status}. Is BELFRY_KEY set to the key in data/admin.key?`);

createServer(async (request, response) => {
  try {
    // The signature covers the exact bytes, so nothing may parse them first.
    const body = await buffer(request);
    const { name, scheduled_for, payload } = verifyJob({ headers: request.headers, body }, { secret: data.secret });
    console.log('verified', JSON.stringify({ name, scheduled_for, payload }));
    response.writeHead(204).end();
  } catch (error) {
    console.log('refused', JSON.stringify(error.message));
    response.writeHead(401).end();
  }
}).listen(PORT, '127.0.0.1', () => console.log(`\nWaiting for webhooks on http://localhost:${PORT}`));
