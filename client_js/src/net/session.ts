// This browser's player, and the one connection that all pages share.
import { Connection } from './connection';
import { isServerDown } from './http';
import { playerName, syncCookie, token } from './identity';

export { MAX_NAME, printable } from '../ui/printable';

export { playerName };

export const socketUrl = new URL('ws', document.baseURI).href.replace(/^http/, 'ws');
export const connection = new Connection(
  socketUrl,
  { token, name: playerName, recall: syncCookie },
  isServerDown,
);

// Every visit renews the cookie. What fails is tried again with the next socket.
const keepCookie = () => void syncCookie().catch(() => {});
token.subscribe((value) => value && keepCookie());
playerName.subscribe(() => token.peek() && keepCookie());
connection.onEverySocket(keepCookie);
document.addEventListener('visibilitychange', () => document.hidden || keepCookie());

for (const type of ['online', 'pageshow']) addEventListener(type, () => connection.check());
for (const type of ['visibilitychange', 'resume']) {
  document.addEventListener(type, () => document.hidden || connection.check());
}
