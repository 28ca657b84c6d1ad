// HTTP, to the loopback address only.
import { Agent, request } from 'node:http';
import { createServer } from 'node:net';

export const HOST = '127.0.0.1';

/** One of 62,500 other loopback addresses, for a visitor with limits of their own. @param {number} n */
export const loopback = (n) => `127.1.${Math.floor(n / 250) % 250}.${1 + (n % 250)}`;

// Idle connections are dropped before a server would drop them.
const agent = new Agent({ keepAlive: true, timeout: 2000 });

/** @returns {Promise<number>} */
export function freePort() {
  return new Promise((resolve, reject) => {
    const server = createServer()
      .on('error', reject)
      .listen(0, HOST, () => {
        const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
        server.close(() => resolve(port));
      });
  });
}

/**
 * @param {number} port
 * @param {string} path
 * @param {object} [body] makes it a POST
 * @returns {Promise<string>} rejects unless the status is 200
 */
function send(port, path, body) {
  const headers = body && { 'content-type': 'application/json' };
  return new Promise((resolve, reject) => {
    request(
      { host: HOST, port, path, method: body ? 'POST' : 'GET', headers, agent },
      (response) => {
        let text = '';
        response
          .setEncoding('utf8')
          .on('error', reject)
          .on('data', (chunk) => {
            text += chunk;
          });
        response.on('end', () => {
          if (response.statusCode === 200) resolve(text);
          else reject(new Error(`${path}: ${response.statusCode} ${text}`));
        });
      },
    )
      .on('error', reject)
      .end(body && JSON.stringify(body));
  });
}

/** @param {number} port @param {string} path @param {object} body */
export const post = async (port, path, body) => JSON.parse(await send(port, path, body));

/** @param {number} port @param {string} path */
export const get = async (port, path) => JSON.parse(await send(port, path));

/** @param {number} port */
export const isHealthy = (port) =>
  send(port, '/healthz').then(
    () => true,
    () => false,
  );
