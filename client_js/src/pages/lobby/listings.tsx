import { useKept } from '../../app/visits';
import { cardOf } from '../../games/cards';
import type { GameInfo } from '../../games/catalog';
import { Button, classes } from '../../ui/button';
import { isolated, OneLine } from '../../ui/names';
import type { Listing } from '../../wire/protocol';
import { clockName, listed, plural, verdict } from '../words';
import './listings.css';

const PAGE = 30;

/** At a puzzle it is always one's turn, but nobody is kept waiting. */
export function isAwaited({ your_turn, players }: Listing): boolean {
  return !!your_turn && players.length > 1;
}

/** In one's own games, the others are what tells one from the next. */
function company({ players, seat = null }: Listing): string {
  const others = listed(players.flatMap((name, at) => (name === null || at === seat ? [] : name)));
  return seat !== null && others ? `With ${others}` : others;
}

function namesOf({ players }: Listing): string[] {
  return players.map((name) => isolated(name ?? ''));
}

function standing(listing: Listing): string {
  const { status, players, seat = null, result } = listing;
  const free = players.filter((name) => name === null).length;
  if (result) return verdict(result, namesOf(listing), seat);
  if (status === 'waiting') return seat === null ? `${plural(free, 'seat')} free` : 'Waiting';
  return isAwaited(listing) ? 'Your turn' : seat === null ? 'Watch' : 'In play';
}

function Row({ listing, game }: { listing: Listing; game?: GameInfo }) {
  const { Picture } = cardOf(listing.game);
  const open = listing.status === 'waiting' && listing.seat == null;
  const date = new Date(listing.created).toLocaleDateString(undefined, { dateStyle: 'medium' });
  const who = company(listing);
  const facts = [who, listing.clock && clockName(listing.clock)];
  return (
    <a class="listing" href={`r/${listing.room}`}>
      <span class="picture felt" aria-hidden="true">
        <Picture />
      </span>
      <span class="listing-text">
        <strong>{game?.name ?? listing.game}</strong>
        <span class="soft small">
          <OneLine text={facts.filter(Boolean).join(' · ')} names={[who]} />
        </span>
        {(listing.result || !who) && <span class="soft small">{date}</span>}
      </span>
      <span class={classes('listing-standing small', (isAwaited(listing) || open) && 'calling')}>
        <OneLine text={standing(listing)} names={namesOf(listing)} />
      </span>
    </a>
  );
}

interface ListingsProps {
  title: string;
  listings: Listing[];
  games: GameInfo[];
  /** Shown when there are none. */
  empty?: string;
}

export function Listings({ title, listings, games, empty }: ListingsProps) {
  const [shown, setShown] = useKept(`shown of ${title}`, PAGE);
  return (
    <section class="listings" aria-label={title}>
      <h2>{title}</h2>
      {listings.length ? (
        <ul class="card">
          {listings.slice(0, shown).map((listing) => (
            <li key={listing.room}>
              <Row listing={listing} game={games.find(({ id }) => id === listing.game)} />
            </li>
          ))}
        </ul>
      ) : (
        <p class="listings-empty soft">{empty}</p>
      )}
      {listings.length > shown && <Button onClick={() => setShown(shown + PAGE)}>Show more</Button>}
    </section>
  );
}
