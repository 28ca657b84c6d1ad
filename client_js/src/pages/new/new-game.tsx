import type { ComponentType } from 'preact';
import { useTitle } from '../../app/router';
import { cardOf } from '../../games/cards';
import { findGame, type Options } from '../../games/catalog';
import type { SetupProps } from '../../games/module';
import { Icon } from '../../ui/icon';
import { Loading, useLoaded } from '../../ui/lazy';
import { playerRange } from '../words';
import GameForm from './game-form';

const SETUPS = import.meta.glob<ComponentType<SetupProps<Options>>>('../../games/*/setup.tsx', {
  import: 'default',
});

export default function NewGame({ id }: { id: string }) {
  const { value, error } = useLoaded(() =>
    Promise.all([findGame(id), SETUPS[`../../games/${id}/setup.tsx`]?.()]),
  );
  useTitle(value ? `New game of ${value[0].name}` : 'New game');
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
          <p class="soft">
            {blurb} For {playerRange(game.seats)}.
          </p>
          <a href={`rules/${id}`}>
            <Icon name="book" /> How to play
          </a>
        </div>
      </div>
      <div class="new-game-form card">
        <GameForm game={game} Setup={Setup} />
      </div>
    </div>
  );
}
