import { t } from '@lingui/core/macro';
import { useTitle } from '../../app/router';
import { cardOf } from '../../games/cards';
import { listGames } from '../../games/catalog';
import { LinkButton } from '../../ui/button';
import { Loading, useLoaded } from '../../ui/lazy';
import type { Record } from '../../wire/protocol';
import { ANALYSED } from './editors';
import { openAnalysis } from './open';
import { PasteForm, usePaste } from './paste';

const onRecord = (record: Record) => openAnalysis({ record, ply: record.moves.length });

export default function GameChoice() {
  const { value: games, error } = useLoaded(listGames);
  useTitle(t`Analysis board`);
  usePaste({ game: '', onRecord });
  if (!games) return <Loading error={error} />;
  return (
    <div class="page study-choice stack">
      <h1>{t`Analysis board`}</h1>
      <p class="soft">{t`Try moves for both sides, and see what the computer makes of each.`}</p>
      <ul>
        {games
          .filter(({ id }) => ANALYSED.includes(id))
          .map(({ id, name }) => {
            const { Picture } = cardOf(id);
            return (
              <li key={id} class="card">
                <a href={`analysis/${id}`}>
                  <div class="picture felt" aria-hidden="true">
                    <Picture />
                  </div>
                  <h2>{name}</h2>
                </a>
                <LinkButton small icon="edit" href={`analysis/${id}?set-up`}>
                  {t`Set up a position`}
                </LinkButton>
              </li>
            );
          })}
      </ul>
      <PasteForm game="" onRecord={onRecord} />
    </div>
  );
}
