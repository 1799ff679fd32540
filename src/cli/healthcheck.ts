// The image's health check. It finds the server as the server finds its own address, so the image needs no curl.
import { get } from 'node:http';
import { readConfig } from '../config.ts';

const LOOPBACK_FOR = new Map([
  ['0.0.0.0', '127.0.0.1'],
  ['::', '::1'],
]);

const { host, port } = readConfig(process.env).listen;
get({ host: LOOPBACK_FOR.get(host) ?? host, port, path: '/healthz' }, (response) => {
  console.log(`/healthz answered ${response.statusCode}`);
  process.exit(response.statusCode === 200 ? 0 : 1);
}).on('error', (error) => {
  console.log(error.message);
  process.exit(1);
});
