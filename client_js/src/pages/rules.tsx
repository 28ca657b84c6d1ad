import { t } from '@lingui/core/macro';
import { useTitle } from '../app/router';
import { loadGame } from '../games/catalog';
import { LinkButton } from '../ui/button';
import { Loading, useLoaded } from '../ui/lazy';

export default function Rules({ id }: { id: string }) {
  const { value: game, error } = useLoaded(() => loadGame(id));
  const name = game?.name ?? '';
  useTitle(game ? t`How to play ${name}` : t`Rules`);
  if (!game) return <Loading error={error} />;
  return (
    <article class="page narrow stack">
      <h1>{t`How to play ${name}`}</h1>
      <div class="prose">
        <game.module.Rules />
      </div>
      <p>
        <LinkButton kind="primary" rel="prev" href={`new/${id}`}>
          {t`Play ${name}`}
        </LinkButton>
      </p>
    </article>
  );
}
