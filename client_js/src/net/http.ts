import { t } from '@lingui/core/macro';
import { computed } from '@preact/signals';
import { Problem } from '../i18n/problem';
import { cookieHolds, hasMemberToken, token, WELL_FORMED } from './identity';
import { wordRefusal } from './refusals';

const TIMEOUT = 60_000;
const PROBE_TIMEOUT = 1000;
/** The largest file of games takes the server over half a minute, besides its way there and back. */
const UPLOAD_TIMEOUT = 300_000;
const NO_COOKIE = 428;
const NEW_TOKEN_WITHIN = 5000;

/** A request that the server turned down, or that never reached it (`disconnected`). */
export class Refused extends Problem {
  constructor(
    readonly code: string,
    message: string | (() => string),
    /** Seconds, with `rate_limited`. */
    readonly retryAfter?: number,
    /** The whole body of an HTTP refusal, which may say more. */
    readonly answer?: object,
  ) {
    super(message);
  }

  /** True when it says nothing about the request itself, which may well succeed later. */
  get passing(): boolean {
    return ['disconnected', 'unavailable', 'rate_limited'].includes(this.code);
  }
}

/** A guest's token would gain nothing. */
const bearer = computed(() => (hasMemberToken.value ? token.value : ''));

/** True as soon as there is another token to send than `sent`. */
function tokenChanges(sent: string): Promise<boolean> {
  return new Promise((resolve) => {
    const stop = bearer.subscribe((now) => now !== sent && resolve(true));
    setTimeout(() => {
      stop();
      resolve(false);
    }, NEW_TOKEN_WITHIN);
  });
}

function unreachable(): never {
  throw new Refused('disconnected', () => t`The server can’t be reached. Check your connection.`);
}

/** By the cookie if the browser keeps it, since `Authorization` may hold a proxy's password. */
async function askAsMember(ask: (headers: HeadersInit) => Promise<Response>, sent: string) {
  if (await cookieHolds(sent)) {
    const response = await ask({ 'Parlour-Page': location.origin });
    if (response.status !== NO_COOKIE) return response;
  }
  return ask({ Authorization: `Bearer ${sent}` });
}

async function send(path: string, init: RequestInit, timeout: number): Promise<Response> {
  const sent = bearer.peek();
  const ask = (headers?: HeadersInit) =>
    fetch(path, { ...init, headers, signal: AbortSignal.timeout(timeout) }).catch(unreachable);
  const response = await (WELL_FORMED.test(sent) ? askAsMember(ask, sent) : ask());
  // A page asks before its socket has recalled a token, or found that the stored one has ended.
  const isEarly = response.status === 401 && (await tokenChanges(sent));
  return isEarly ? send(path, init, timeout) : response;
}

async function fetchJson<Answer>(path: string, init: RequestInit): Promise<Answer> {
  const isUpload = init.body instanceof Blob || init.body instanceof FormData;
  return read(await send(path, init, isUpload ? UPLOAD_TIMEOUT : TIMEOUT));
}

async function read<Answer>(response: Response): Promise<Answer> {
  const answer = await response.json().catch(() => null);
  if (response.ok && answer !== null) return answer;
  if (answer?.code && answer.message)
    throw new Refused(answer.code, await wordRefusal(answer), undefined, answer);
  throw new Refused(
    'unavailable',
    () => t`The server gave no usable answer (status ${{ status: response.status }}).`,
  );
}

/** Paths are relative to the site's root, as in `api/games`. */
export function get<Answer>(path: string): Promise<Answer> {
  return fetchJson(path, { cache: 'no-cache' });
}

export async function getFile(path: string): Promise<Blob> {
  const response = await send(path, { cache: 'no-store' }, UPLOAD_TIMEOUT);
  return response.ok ? response.blob().catch(unreachable) : read(response);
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
