import { useLayoutEffect, useState } from 'preact/hooks';
import { NameField } from '../../app/name-field';
import { navigate } from '../../app/router';
import type { GameInfo } from '../../games/catalog';
import { Refused } from '../../net/http';
import { connection, playerName, rename } from '../../net/session';
import { Button } from '../../ui/button';
import { Segmented } from '../../ui/fields';
import { toast, toastError } from '../../ui/notices';
import { playSound } from '../../ui/sound';
import { stored } from '../../ui/stored';
import type { Seek, TimeControl } from '../../wire/protocol';
import { PRESETS } from '../new/clock-field';
import { clockName } from '../words';

const PACES = ['Bullet', 'Blitz', 'Blitz', 'Rapid', 'Long'];
const CLOCKS: [TimeControl | null, string][] = [
  ...PRESETS.map((clock, at): [TimeControl, string] => [clock, PACES[at] ?? '']),
  [{ days: 1 }, 'a move'],
  [{ days: 3 }, 'a move'],
  [null, 'Relaxed'],
];

const favourite = stored('pairing-game', '');

/** Keeps `seek` standing, on every new socket too, until it is paired or replaced. */
function useSeek(seek: Seek | null, onEnded: () => void): void {
  useLayoutEffect(
    () =>
      connection.listen((message) => {
        if (message.type === 'seek_ended') {
          toast('This search has ended. You may have begun another in a different tab.');
          onEnded();
        }
        // Also just after a cancel: the opponent is then in the room already.
        if (message.type !== 'paired') return;
        playSound('turn');
        navigate(`r/${message.room}`);
      }),
    [],
  );
  useLayoutEffect(() => {
    if (!seek) return;
    const stop = connection.onEverySocket(() =>
      connection.request(seek).catch((error) => {
        if (error instanceof Refused && error.code === 'disconnected') return;
        toastError(error);
        onEnded();
      }),
    );
    return () => {
      stop();
      connection.cancel({ type: 'unseek' });
    };
  }, [seek]);
}

export function QuickPairing({ games }: { games: GameInfo[] }) {
  const game = games.find(({ id }) => id === favourite.value) ?? games[0];
  const [name, setName] = useState(playerName.value);
  const [seek, setSeek] = useState<Seek | null>(null);
  const cancel = () => setSeek(null);
  useSeek(seek, cancel);
  if (!game) return null;

  const start = (clock: TimeControl | null) =>
    rename(name).then(() => setSeek({ type: 'seek', game: game.id, clock }), toastError);
  return (
    <section class="pairing card stack" aria-labelledby="pairing">
      <h2 id="pairing">Quick pairing</h2>
      <NameField value={name} onChange={setName} />
      <Segmented
        label="Game"
        value={game.id}
        choices={games.map(({ id, name }) => ({ value: id, label: name }))}
        onChange={(id) => {
          favourite.value = id;
          cancel();
        }}
      />
      <fieldset class="field">
        <legend class="field-label">Choose a clock to start looking</legend>
        <div class="pairing-clocks">
          {CLOCKS.map(([clock, pace]) => (
            <Button
              key={clockName(clock)}
              aria-pressed={seek?.clock === clock}
              onClick={() => (seek?.clock === clock ? cancel() : start(clock))}
            >
              {clockName(clock)} <span class="soft">{pace}</span>
            </Button>
          ))}
        </div>
      </fieldset>
      <div role="status">
        {seek && (
          <div class="pairing-wait">
            <span class="spinner" />
            <p>
              Looking for an opponent…
              <br />
              <a class="small" href={`new/${game.id}#computer`}>
                Play the computer instead
              </a>
            </p>
            <Button small onClick={cancel}>
              Cancel
            </Button>
          </div>
        )}
      </div>
    </section>
  );
}
