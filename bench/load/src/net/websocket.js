// The least WebSocket client that will do. All targets are driven through it, so that none pays for
// a heavier client library. It offers no compression.
import { randomBytes } from 'node:crypto';
import { connect } from 'node:net';
import { HOST } from './http.js';

const [TEXT, BINARY, CLOSE, PING, PONG] = [1, 2, 8, 9, 10];
const FINAL = 0x80;
const MASKED = 0x80;
const MASK = Buffer.from([0x37, 0xfa, 0x21, 0x3d]); // not zero: a server could skip unmasking that
const NORMAL_CLOSURE = Buffer.from([0x03, 0xe8]);
const readBuffer = Buffer.allocUnsafe(1 << 16); // shared by all sockets

export class WebSocket {
  /** @type {Buffer | undefined} bytes that don't make a whole frame yet */
  #partial;
  /** @type {Buffer[]} */
  #fragments = [];
  #upgraded = false;
  #closed = false;
  #socket;
  #handlers;

  /**
   * @param {number} port
   * @param {string} path
   * @param {object} handlers
   * @param {() => void} [handlers.onOpen]
   * @param {(data: Buffer) => void} handlers.onMessage `data` is valid only during the call
   * @param {(error: Error) => void} handlers.onError also gets what the other handlers throw
   * @param {string} [from] the loopback address to connect from
   */
  constructor(port, path, handlers, from) {
    this.#handlers = handlers;
    const fail = (/** @type {any} */ error) => {
      if (!this.#closed) handlers.onError(error);
    };
    const callback = (/** @type {number} */ length) => {
      try {
        if (!this.#closed) this.#read(readBuffer.subarray(0, length));
      } catch (error) {
        fail(error);
      }
      return true;
    };
    this.#socket = connect({
      host: HOST,
      port,
      localAddress: from,
      noDelay: true,
      onread: { buffer: readBuffer, callback },
    })
      .on('error', fail)
      .on('close', () => fail(new Error('the server dropped a socket')));
    this.#socket.write(
      `GET ${path} HTTP/1.1\r\nHost: ${HOST}:${port}\r\n` +
        'Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n' +
        `Sec-WebSocket-Key: ${randomBytes(16).toString('base64')}\r\n\r\n`,
    );
  }

  /** @param {string | Uint8Array} data under 64 KiB */
  send(data) {
    if (typeof data === 'string') this.#write(TEXT, Buffer.from(data));
    else this.#write(BINARY, data);
  }

  close() {
    this.#closed = true;
    this.#write(CLOSE, NORMAL_CLOSURE);
    this.#socket.end();
  }

  /** @param {number} opcode @param {Uint8Array} payload */
  #write(opcode, payload) {
    const { length } = payload;
    const start = length < 126 ? 6 : 8;
    const frame = Buffer.allocUnsafe(start + length);
    frame[0] = FINAL | opcode;
    frame[1] = MASKED | Math.min(length, 126);
    if (length >= 126) frame.writeUInt16BE(length, 2);
    frame.set(MASK, start - 4);
    for (let i = 0; i < length; i++) frame[start + i] = payload[i] ^ MASK[i & 3];
    this.#socket.write(frame);
  }

  /** @param {Buffer} chunk */
  #read(chunk) {
    const data = this.#partial ? Buffer.concat([this.#partial, chunk]) : chunk;
    let at = this.#upgraded ? 0 : this.#readUpgrade(data);
    while (this.#upgraded && at + 2 <= data.length) {
      let length = data[at + 1] & 0x7f;
      const start = at + (length === 127 ? 10 : length === 126 ? 4 : 2);
      if (start > data.length) break;
      if (length >= 126)
        length = length === 126 ? data.readUInt16BE(at + 2) : data.readUInt32BE(at + 6);
      if (start + length > data.length) break;
      this.#onFrame(data[at], data.subarray(start, start + length));
      at = start + length;
    }
    this.#partial = at < data.length ? Buffer.from(data.subarray(at)) : undefined;
  }

  /** @param {Buffer} data @returns {number} bytes used */
  #readUpgrade(data) {
    const end = data.indexOf('\r\n\r\n');
    if (end < 0) return 0;
    const status = data.toString('latin1', 0, data.indexOf('\r\n'));
    if (!status.startsWith('HTTP/1.1 101')) throw new Error(`upgrade refused: ${status}`);
    this.#upgraded = true;
    this.#handlers.onOpen?.();
    return end + 4;
  }

  /** @param {number} head the frame's first byte @param {Buffer} payload */
  #onFrame(head, payload) {
    const opcode = head & 0x0f;
    if (opcode === PONG) return;
    if (opcode === PING) return this.#write(PONG, payload);
    if (opcode === CLOSE) {
      throw new Error(
        `the server closed a socket (${payload.length < 2 ? 'no code' : payload.readUInt16BE()})`,
      );
    }
    if (!(head & FINAL)) this.#fragments.push(Buffer.from(payload));
    else if (this.#fragments.length === 0) this.#handlers.onMessage(payload);
    else this.#handlers.onMessage(Buffer.concat([...this.#fragments.splice(0), payload]));
  }
}
