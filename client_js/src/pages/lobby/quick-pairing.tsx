import { NameField } from '../../app/name-field';
import { isSeeking, seeking, startSeeking, stopSeeking } from '../../app/seek';
import type { GameInfo } from '../../games/catalog';
import { Button } from '../../ui/button';
import { Segmented } from '../../ui/fields';
import { useInputGuard } from '../../ui/input-guard';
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
  const seek = seeking.value?.request;
  const game = games.find(({ id }) => id === (seek?.game ?? favourite.value)) ?? games[0];
  // A second tap would stop the search that the first began, or begin the one that it stopped.
  const guard = useInputGuard(!seek);
  if (!game) return null;

  const sought = (clock: TimeControl | null) => isSeeking(game.id, clock);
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
          if (seek) stopSeeking();
        }}
      />
      <fieldset class="field">
        <legend class="field-label">Choose a clock to start looking</legend>
        <div class="pairing-clocks" {...guard}>
          {CLOCKS.map(([clock, pace]) => (
            <Button
              key={clockName(clock)}
              aria-pressed={sought(clock)}
              onClick={() => (sought(clock) ? stopSeeking() : startSeeking(game, clock))}
            >
              {clockName(clock)} <span class="soft">{pace}</span>
            </Button>
          ))}
        </div>
      </fieldset>
      <div role="status">
        {seek && (
          <div class="pairing-wait" {...guard}>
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
