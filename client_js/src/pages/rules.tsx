import { useTitle } from '../app/router';
import { loadGame } from '../games/catalog';
import { LinkButton } from '../ui/button';
import { Loading, useLoaded } from '../ui/lazy';

export default function Rules({ id }: { id: string }) {
  const { value: game, error } = useLoaded(() => loadGame(id));
  useTitle(game ? `How to play ${game.name}` : 'Rules');
  if (!game) return <Loading error={error} />;
  return (
    <article class="page narrow stack">
      <h1>How to play {game.name}</h1>
      <div class="prose">
        <game.module.Rules />
      </div>
      <p>
        <LinkButton kind="primary" rel="prev" href={`new/${id}`}>
          Play {game.name}
        </LinkButton>
      </p>
    </article>
  );
}
