import { SERVER } from '../request.ts';

function quoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A line for a POSIX shell. It names the key's variable, and never holds the key. */
export function curlOf(method: 'POST' | 'PATCH', path: string, body: object, etag?: string): string {
  return [
    `curl ${method === 'POST' ? '' : `-X ${method} `}${quoted(SERVER + path)}`,
    '-H "Authorization: Bearer $BELFRY_KEY"',
    ...(etag ? [`-H ${quoted(`If-Match: ${etag}`)}`] : []),
    `-d ${quoted(JSON.stringify(body))}`,
  ].join(' \\\n  ');
}
