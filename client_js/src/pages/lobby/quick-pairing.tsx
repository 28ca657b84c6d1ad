import { t } from '@lingui/core/macro';
import { NameField } from '../../app/name-field';
import { seeking, stopSeeking } from '../../app/seek';
import { isSeeking, startSeeking } from '../../app/start-seek';
import type { GameInfo } from '../../games/catalog';
import { member } from '../../net/membership';
import { Button } from '../../ui/button';
import { Segmented, Switch } from '../../ui/fields';
import { Icon } from '../../ui/icon';
import { useInputGuard } from '../../ui/input-guard';
import { leaderboardPath } from '../../ui/rating';
import { stored } from '../../ui/stored';
import type { TimeControl } from '../../wire/protocol';
import { PRESETS } from '../new/clock-field';
import { clockName } from '../words';

function clocks(): [TimeControl | null, pace: string][] {
  const paces = [t`Bullet`, t`Blitz`, t`Blitz`, t`Rapid`, t({ message: 'Long', context: 'clock' })];
  const eachMove = t({ message: 'a move', context: 'under a number of days' });
  return [
    ...PRESETS.map((clock, at): [TimeControl, string] => [clock, paces[at] ?? '']),
    [{ days: 1 }, eachMove],
    [{ days: 3 }, eachMove],
    [null, t({ message: 'Relaxed', context: 'clock' })],
  ];
}

const favourite = stored('pairing-game', '');
const prefersRated = stored('pairing-rated', false);

export function QuickPairing({ games }: { games: GameInfo[] }) {
  const seek = seeking.value?.request;
  const game = games.find(({ id }) => id === (seek?.game ?? favourite.value)) ?? games[0];
  // A second tap would stop the search that the first began, or begin the one that it stopped.
  const guard = useInputGuard(!seek);
  if (!game) return null;

  const rated = seek ? !!seek.rated : !!member.value && prefersRated.value;
  const sought = (clock: TimeControl | null) => isSeeking(game.id, clock);
  return (
    <section class="pairing card stack" aria-labelledby="pairing">
      <div class="pairing-head">
        <h2 id="pairing">{t`Quick pairing`}</h2>
        <a class="small" href={leaderboardPath(game.id)}>
          <Icon name="trophy" />
          {t`Leaderboard`}
        </a>
      </div>
      <NameField />
      <Segmented
        label={t({ message: 'Game', context: 'which one to play' })}
        value={game.id}
        choices={games.map(({ id, name }) => ({ value: id, label: name }))}
        onChange={(id) => {
          favourite.value = id;
          if (seek) stopSeeking();
        }}
      />
      {member.value && (
        <Switch
          label={t`Rated`}
          hint={t`A near rating is preferred, and less so the longer you wait.`}
          value={rated}
          onChange={(wanted) => {
            prefersRated.value = wanted;
            if (seek) startSeeking(game, seek.clock ?? null, wanted);
          }}
        />
      )}
      <fieldset class="field">
        <legend class="field-label">{t`Choose a clock to start looking`}</legend>
        <div class="pairing-clocks" {...guard}>
          {clocks().map(([clock, pace]) => (
            <Button
              key={JSON.stringify(clock)}
              aria-pressed={sought(clock)}
              onClick={() => (sought(clock) ? stopSeeking() : startSeeking(game, clock, rated))}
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
              {t`Looking for an opponent…`}
              <br />
              <a class="small" href={`new/${game.id}#computer`} onClick={stopSeeking}>
                {t`Play the computer instead`}
              </a>
            </p>
            <Button small onClick={stopSeeking}>
              {t`Cancel`}
            </Button>
          </div>
        )}
      </div>
    </section>
  );
}
