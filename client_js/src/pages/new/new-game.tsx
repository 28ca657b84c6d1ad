import { plural, t } from '@lingui/core/macro';
import { useTitle } from '../../app/router';
import { cardOf } from '../../games/cards';
import { findGame } from '../../games/catalog';
import { sentences } from '../../i18n/formats';
import { Icon } from '../../ui/icon';
import { Loading, useLoaded } from '../../ui/lazy';

import GameForm from './game-form';
import { loadSetup } from './setups';

function forPlayers([fewest, most]: [number, number]): string {
  return fewest === most
    ? plural(most, { one: 'For # player.', other: 'For # players.' })
    : t`For ${fewest} to ${most} players.`;
}

export default function NewGame({ id }: { id: string }) {
  const { value, error } = useLoaded(() => Promise.all([findGame(id), loadSetup(id)]));
  useTitle(value ? t`New game of ${{ name: value[0].name }}` : t`New game`);
  if (!value) return <Loading error={error} />;
  const [game, Setup] = value;
  const { blurb, Picture } = cardOf(id);
  return (
    <div class="page new-game">
      <div class="new-game-about">
        <div class="picture felt card" aria-hidden="true">
          <Picture />
        </div>
        <div>
          <h1>{game.name}</h1>
          <p class="soft">{sentences(blurb, forPlayers(game.seats))}</p>
          <a href={`rules/${id}`}>
            <Icon name="book" /> {t`How to play`}
          </a>
        </div>
      </div>
      <div class="new-game-form card">
        <GameForm game={game} Setup={Setup} />
      </div>
    </div>
  );
}
