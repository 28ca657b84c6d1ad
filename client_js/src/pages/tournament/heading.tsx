import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { sharedLink } from '../../app/shared-link';
import { cardOf } from '../../games/cards';
import { loadGame } from '../../games/catalog';
import { initialOptions } from '../../games/plain/schema';
import { titleOf } from '../../games/titles';
import { get } from '../../net/http';
import { Button, LinkButton } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { useLoaded } from '../../ui/lazy';
import { ShareLink } from '../../ui/share';
import type { Tournament } from './follow';
import { nameOf, playerCount, termsOf } from './words';

/** The game, which is thus loaded before the first round, and any unusual options in words. */
function useGame({ game: id, tournament, custom }: Tournament) {
  const { value: game } = useLoaded(() => loadGame(id));
  const { value: whole } = useLoaded(async () =>
    custom ? get<{ options: object }>(`api/tournaments/${tournament}`) : null,
  );
  const described =
    game &&
    whole &&
    game.module.describeOptions?.({
      ...initialOptions(game.options, new URLSearchParams()),
      ...whole.options,
    });
  return {
    name: game?.name ?? titleOf(id) ?? id,
    options: custom && (described || t`Custom options`),
  };
}

export function Heading({ tournament }: { tournament: Tournament }) {
  const { name, entrants, director, status } = tournament;
  const [isSharing, setSharing] = useState(false);
  const { Picture } = cardOf(tournament.game);
  const game = useGame(tournament);
  return (
    <div class="tournament-heading">
      <div class="picture felt card" aria-hidden="true">
        <Picture />
      </div>
      <div class="tournament-title">
        <h1>
          <bdi translate={false}>{name}</bdi>
        </h1>
        <p>{termsOf(tournament, game.name)}</p>
        {game.options && <p class="soft small">{game.options}</p>}
        <p class="soft small">
          {playerCount(entrants)} · {t`Directed by ${{ name: nameOf(director) }}`}
        </p>
      </div>
      <div class="row">
        <LinkButton small icon="book" href={`rules/${tournament.game}`}>
          {t`Rules`}
        </LinkButton>
        <LinkButton small icon="screen" href={`t/${tournament.tournament}/wall`}>
          {t({ message: 'Wall', comment: 'The page for a projector.' })}
        </LinkButton>
        {status !== 'waiting' && (
          <Button small icon="link" onClick={() => setSharing(true)}>
            {t({ message: 'Share', context: 'a link' })}
          </Button>
        )}
      </div>
      {isSharing && (
        <Dialog title={t`Link to the tournament`} onClose={() => setSharing(false)}>
          <div class="stack">
            <ShareLink
              label={t`Link to the tournament`}
              link={sharedLink(`t/${tournament.tournament}`)}
            />
          </div>
        </Dialog>
      )}
    </div>
  );
}
