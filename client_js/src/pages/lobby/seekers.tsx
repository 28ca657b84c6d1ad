import { t } from '@lingui/core/macro';
import { MarkedName } from '../../app/company';
import { stopSeeking } from '../../app/seek';
import { isSeeking, startSeeking } from '../../app/start-seek';
import type { GameInfo } from '../../games/catalog';
import { member } from '../../net/membership';
import { connection } from '../../net/session';
import { useInputGuard } from '../../ui/input-guard';
import { ratingText } from '../../ui/rating';
import type { OpenSeek } from '../../wire/protocol';
import { clockName } from '../words';
import { RowFace } from './row';

function Seeker({ seek, game }: { seek: OpenSeek; game: GameInfo }) {
  const { player, clock, rating } = seek;
  const guard = useInputGuard();
  const mine = player === connection.player.value;
  const face = { game: game.id, title: game.name };
  const notes = rating ? [t`Rated`, ratingText(rating)] : [];
  const facts = (
    <span class="one-line">
      <MarkedName name={seek.name} member={seek.member} />
      <span> · {clockName(clock)}</span>
    </span>
  );
  if (rating && !member.value) {
    return (
      <a class="listing" href="sign-in">
        <RowFace {...face} facts={facts} notes={notes} standing={t`Sign in`} />
      </a>
    );
  }
  if (!mine) {
    return (
      <button
        type="button"
        class="listing"
        {...guard}
        onClick={() => startSeeking(game, clock, !!rating)}
      >
        <RowFace {...face} facts={facts} notes={notes} standing={t`Play`} calling />
      </button>
    );
  }
  // Only the tab that began a search can end it.
  return isSeeking(game.id, clock) ? (
    <button type="button" class="listing mine" {...guard} onClick={stopSeeking}>
      <RowFace {...face} facts={facts} notes={[t`Your search`, ...notes]} standing={t`Stop`} />
    </button>
  ) : (
    <div class="listing mine">
      <RowFace {...face} facts={facts} notes={[t`Your search`, ...notes]} standing={t`Waiting`} />
    </div>
  );
}

/** Those who wait in quick pairing. Seeking the same as one of them begins the game. */
export function Seekers({ seeks, games }: { seeks: OpenSeek[]; games: GameInfo[] }) {
  return (
    <section class="listings" aria-label={t`Ready to play`}>
      <h2>{t`Ready to play`}</h2>
      <ul class="card">
        {seeks.map((seek, at) => {
          const game = games.find(({ id }) => id === seek.game);
          // By its place, so that a row that has just moved under a finger is a new one, and guarded.
          return (
            game && (
              <li key={`${at} ${JSON.stringify(seek)}`}>
                <Seeker seek={seek} game={game} />
              </li>
            )
          );
        })}
      </ul>
    </section>
  );
}
