import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { Company } from '../../app/company';
import { isAwaited } from '../../app/standing';
import { useKept } from '../../app/visits';
import type { GameInfo } from '../../games/catalog';
import { connection } from '../../net/session';
import { Button, classes } from '../../ui/button';
import { toastError } from '../../ui/notices';
import type { Listing } from '../../wire/protocol';
import { clockName } from '../words';
import { namesOf, notesOn, standingWords } from './listing-words';
import { RowFace } from './row';

export const PAGE = 30;

function Row({ listing, game }: { listing: Listing; game?: GameInfo }) {
  const me = connection.player.value;
  const isMine = me !== null && !!listing.player_ids?.includes(me);
  const isOpen = listing.status === 'waiting' && !isMine && !listing.host_away;
  return (
    <a
      class={classes('listing', isMine && listing.seat == null && 'mine')}
      href={`r/${listing.room}`}
    >
      <RowFace
        game={listing.game}
        title={game?.name ?? listing.game}
        facts={<Company game={listing} after={listing.clock && clockName(listing.clock)} />}
        notes={notesOn(listing, isMine, connection.time.now())}
        standing={standingWords(listing, isMine)}
        calling={isAwaited(listing) || isOpen}
        names={namesOf(listing)}
      />
    </a>
  );
}

interface ListingsProps {
  /** Unique on its page, and the same in every language. */
  id: string;
  title: string;
  listings: Listing[];
  games: GameInfo[];
  /** Shown when there are none. */
  empty?: string;
  /** Given while the server has more than `listings`. */
  loadMore?(): Promise<void>;
  /** Between the title and the list. */
  children?: ComponentChildren;
}

export function Listings({ id, title, listings, games, empty, loadMore, children }: ListingsProps) {
  const [shown, setShown] = useKept(`shown of ${id}`, PAGE);
  const showMore = () => {
    setShown(shown + PAGE);
    if (listings.length < shown + PAGE) loadMore?.().catch(toastError);
  };
  return (
    <section class="listings" aria-label={title}>
      <h2>{title}</h2>
      {children}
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
      {(listings.length > shown || loadMore) && <Button onClick={showMore}>{t`Show more`}</Button>}
    </section>
  );
}
