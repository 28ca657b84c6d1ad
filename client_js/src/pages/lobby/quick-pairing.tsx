import { NameField } from '../../app/name-field';
import { seeking, stopSeeking } from '../../app/seek';
import type { GameInfo } from '../../games/catalog';
import { Button } from '../../ui/button';
import { Segmented } from '../../ui/fields';
import { stored } from '../../ui/stored';
import type { TimeControl } from '../../wire/protocol';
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

export function QuickPairing({ games }: { games: GameInfo[] }) {
  const game = games.find(({ id }) => id === favourite.value) ?? games[0];
  const seek = seeking.value?.request;
  if (!game) return null;

  const sought = (clock: TimeControl | null) => seek?.game === game.id && seek.clock === clock;
  const start = (clock: TimeControl | null) => {
    const title = `${game.name}, ${clockName(clock)}`;
    seeking.value = { request: { type: 'seek', game: game.id, clock }, title };
  };
  return (
    <section class="pairing card stack" aria-labelledby="pairing">
      <h2 id="pairing">Quick pairing</h2>
      <NameField />
      <Segmented
        label="Game"
        value={game.id}
        choices={games.map(({ id, name }) => ({ value: id, label: name }))}
        onChange={(id) => {
          favourite.value = id;
          stopSeeking();
        }}
      />
      <fieldset class="field">
        <legend class="field-label">Choose a clock to start looking</legend>
        <div class="pairing-clocks">
          {CLOCKS.map(([clock, pace]) => (
            <Button
              key={clockName(clock)}
              aria-pressed={sought(clock)}
              onClick={() => (sought(clock) ? stopSeeking() : start(clock))}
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
              <a class="small" href={`new/${game.id}#computer`} onClick={stopSeeking}>
                Play the computer instead
              </a>
            </p>
            <Button small onClick={stopSeeking}>
              Cancel
            </Button>
          </div>
        )}
      </div>
    </section>
  );
}
