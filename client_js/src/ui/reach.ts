// A link repeats the address at which the page was opened, which is no use to a friend if that is
// 127.0.0.1 or localhost.
import { post } from '../net/http';

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/;

export interface Reach {
  /** Where other devices reach the server. */
  origin: string | null;
  loopback_only: boolean;
}

export const openedAtLoopback = LOOPBACK.test(location.hostname);

export function findReach(): Promise<Reach> {
  return post<Reach>('api/address', '').catch(() => ({ origin: null, loopback_only: false }));
}
