import type { Transport } from '../../src/model/delivery.ts';
import type { Replica } from './replica.ts';

/** A null status is a network error. */
const BEHAVIOURS = [
  { weight: 8, status: 200, longestMs: 50 },
  { weight: 5, status: 200, longestMs: 12_000 },
  { weight: 3, status: 500, longestMs: 50 },
  { weight: 2, status: 503, longestMs: 8000, retryAfterMs: 4000 },
  { weight: 1, status: null, longestMs: 500 },
  { weight: 1, status: 410, longestMs: 50 },
  { weight: 2, status: null, longestMs: Infinity },
];

/** Each answer's body names the request, so a stored try shows which one it came from. */
export function fakeTransport(replica: Replica): Transport {
  const { world } = replica;
  return {
    send(request, _now, done) {
      // A slow repeat is still running when the worker that lost the try comes back with its answer.
      const repeat = (world.claims.get(request.id)?.length ?? 0) > 1 && world.random.chance(0.6);
      const slow = BEHAVIOURS.filter(({ longestMs }) => longestMs > 10_000);
      const behaviour = world.random.weighted(world.calm ? BEHAVIOURS.slice(0, 1) : repeat ? slow : BEHAVIOURS);
      const { status, longestMs, retryAfterMs = null } = behaviour;
      const flight = { origin: request.origin };
      replica.inFlight.add(flight);
      const response = world.sent(replica, request, status);
      const land = () => {
        replica.inFlight.delete(flight);
        replica.idleSince = world.timeline.elapsed;
      };
      const cancel = replica.after(longestMs === Infinity ? Infinity : world.random.between(1, longestMs), () => {
        land();
        const error = status === 200 ? null : 'The target failed.';
        done({ http_status: status, error, response, result: null, retry_after_ms: retryAfterMs });
      });
      return () => {
        cancel();
        land();
        return { http_status: null, response: null };
      };
    },
    close: async () => {},
  };
}
