// Speaks boardgame.io's protocol as its client does: the lobby over HTTP, then Socket.IO.
import { decodeOnce } from '../net/decode-once.js';
import { post } from '../net/http.js';
import { WebSocket } from '../net/websocket.js';

const [OPEN, PING, PONG, CONNECT, EVENT] = ['0', '2', '3', '40/kalah,', '42/kalah,'];

const decode = decodeOnce((frame) => {
  const text = frame.toString();
  if (!text.startsWith(EVENT)) return { control: text };
  const [event, , payload] = JSON.parse(text.slice(EVENT.length));
  const state = event === 'update' ? payload : event === 'sync' ? payload.state : undefined;
  return { state };
});

/** @type {import('./types.js').ClientFactory} */
export function boardgameioClient([port], fail) {
  /**
   * @param {string} room
   * @param {import('./types.js').Listener} listener
   * @param {string} [playerID] left out for a spectator
   * @returns {Promise<import('./types.js').Player>}
   */
  async function enter(room, listener, playerID) {
    const seat =
      playerID &&
      (await post(port, `/games/kalah/${room}/join`, { playerID, playerName: 'guest' }));
    const credentials = seat?.playerCredentials;
    let stateID = 0;
    const emit = (/** @type {unknown[]} */ ...args) => socket.send(EVENT + JSON.stringify(args));
    const socket = new WebSocket(port, '/socket.io/?EIO=4&transport=websocket', {
      onError: fail,
      onMessage(frame) {
        const { control, state } = decode(frame);
        if (state) {
          stateID = state._stateID;
          listener(state.G);
        } else if (control === PING) socket.send(PONG);
        else if (control?.startsWith(OPEN)) socket.send(CONNECT);
        else if (control?.startsWith(CONNECT)) emit('sync', room, playerID, credentials, 2);
      },
    });
    return {
      move(pit) {
        const action = {
          type: 'MAKE_MOVE',
          payload: { type: 'sow', args: [pit], playerID, credentials },
        };
        emit('update', action, stateID, room, playerID);
      },
      close: () => socket.close(),
    };
  }

  return {
    async open(listeners) {
      const { matchID: room } = await post(port, '/games/kalah/create', { numPlayers: 2 });
      return {
        room,
        players: [await enter(room, listeners[0], '0'), await enter(room, listeners[1], '1')],
      };
    },
    watch: (room, listener) => enter(room, listener),
  };
}
