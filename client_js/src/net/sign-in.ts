import { stored } from '../ui/stored';
import type { Error as ErrorFrame, Ok, SignInRequest } from '../wire/protocol';
import { disconnected } from './connection';
import { Refused } from './http';
import { randomSecret } from './identity';
import { wordRefusal } from './refusals';
import { socketUrl } from './session';

const ANSWER_WITHIN = 30_000;
// In this order, since each browser also claims to be those after it.
const BROWSERS = {
  Edge: /Edg\w*\//,
  Opera: /OPR\//,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  Android: /Android/,
  iPhone: /iPhone/,
  iPad: /iPad/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  Mac: /Mac OS/,
  Linux: /Linux/,
};

export type Credentials = Pick<SignInRequest, 'username' | 'password' | 'code'>;

/** Such as "Firefox · Windows", which reads the same in every language. */
function deviceName(): string {
  return [BROWSERS, SYSTEMS]
    .map((known) => Object.entries(known).find(([, sign]) => sign.test(navigator.userAgent))?.[0])
    .filter(Boolean)
    .join(' · ');
}

/** It names nobody and opens nothing, so it stays after a sign-out. */
const deviceKey = stored('device', '');

export function thisDevice(): Pick<SignInRequest, 'device' | 'device_key'> {
  deviceKey.value ||= randomSecret();
  return { device: deviceName(), device_key: deviceKey.value };
}

/** On a socket of its own, since the page has none where the last visitor was banned. */
export async function askForToken(credentials: Credentials): Promise<string> {
  const socket = new WebSocket(socketUrl);
  const request: SignInRequest = { type: 'sign_in', id: 1, ...credentials, ...thisDevice() };
  const answer = await new Promise<Ok | ErrorFrame | null>((resolve) => {
    socket.onopen = () => socket.send(JSON.stringify(request));
    socket.onmessage = ({ data }) => resolve(JSON.parse(data));
    socket.onclose = () => resolve(null);
    setTimeout(resolve, ANSWER_WITHIN, null);
  });
  socket.close();
  if (answer?.type === 'error') throw new Refused(answer.code, await wordRefusal(answer));
  if (!answer?.token) throw disconnected();
  return answer.token;
}
