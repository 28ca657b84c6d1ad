import { t } from '@lingui/core/macro';
import { wordRefusal } from './refusals';

const TIMEOUT = 60_000;
const PROBE_TIMEOUT = 1000;
/** The largest file of games takes the server over half a minute, besides its way there and back. */
const UPLOAD_TIMEOUT = 300_000;

/** A request that the server turned down, or that never reached it (`disconnected`). */
export class Refused extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** Seconds, with `rate_limited`. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }

  /** True when it says nothing about the request itself, which may well succeed later. */
  get passing(): boolean {
    return ['disconnected', 'unavailable', 'rate_limited'].includes(this.code);
  }
}

async function fetchJson<Answer>(path: string, init: RequestInit): Promise<Answer> {
  const isUpload = init.body instanceof Blob || init.body instanceof FormData;
  const signal = AbortSignal.timeout(isUpload ? UPLOAD_TIMEOUT : TIMEOUT);
  const response = await fetch(path, { ...init, signal }).catch(() => {
    throw new Refused('disconnected', t`The server can’t be reached. Check your connection.`);
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer !== null) return answer;
  if (answer?.code && answer.message) throw new Refused(answer.code, await wordRefusal(answer));
  throw new Refused(
    'unavailable',
    t`The server gave no usable answer (status ${{ status: response.status }}).`,
  );
}

/** Paths are relative to the site's root, as in `api/games`. */
export function get<Answer>(path: string): Promise<Answer> {
  return fetchJson(path, { cache: 'no-cache' });
}

export function post<Answer>(path: string, body: BodyInit): Promise<Answer> {
  return fetchJson(path, { method: 'POST', body });
}

/** True when the server refuses connections, or its proxy says that it is gone. Silence isn't. */
export function isServerDown(): Promise<boolean> {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT);
  return fetch('icon.svg', { method: 'HEAD', cache: 'no-store', signal }).then(
    ({ status }) => status >= 500,
    () => !signal.aborted,
  );
}
