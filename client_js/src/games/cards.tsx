import { pluginLabel } from '../i18n/phrases';
import { listedGames, listGames } from './catalog';
import type { GameCard } from './module';

/** Those of plug-ins are added as they are asked for. */
const CARDS = import.meta.glob<GameCard>('./*/card.tsx', { import: 'default', eager: true });

/** A pawn and a die, for a game that brings no picture. */
function PawnAndDie() {
  return (
    <svg viewBox="0 0 160 120" aria-hidden="true">
      <ellipse cx="82" cy="94" rx="50" ry="6" fill="var(--shade)" />
      <path d="M38 93c0-14 14-16 15-42h12c1 26 15 28 15 42z" fill="var(--wood-dark)" />
      <circle cx="59" cy="40" r="14" fill="var(--wood)" />
      <rect x="88" y="56" width="37" height="37" rx="7" fill="#f7efdc" />
      <path
        d="M97 65h0m9.5 9.5h0M116 84h0"
        stroke="#3a2c1c"
        stroke-width="7"
        stroke-linecap="round"
      />
    </svg>
  );
}

/** It fills in when the list of games arrives. */
function pluginCard(game: string): GameCard {
  listGames().catch(() => {}); // Each page that needs the list reports its failure.
  const info = () => listedGames.value?.find(({ id }) => id === game);
  return {
    get blurb() {
      const description = info()?.description;
      return description ? pluginLabel(description, game) : '';
    },
    Picture() {
      const picture = info()?.picture;
      return picture ? <img src={picture} alt="" /> : listedGames.value && <PawnAndDie />;
    },
  };
}

export function cardOf(game: string): GameCard {
  const path = `./${game}/card.tsx`;
  CARDS[path] ??= pluginCard(game);
  return CARDS[path];
}
