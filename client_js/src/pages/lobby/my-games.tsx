import { useTitle } from '../../app/router';
import { listGames } from '../../games/catalog';
import { LinkButton } from '../../ui/button';
import { Loading, useLoaded } from '../../ui/lazy';
import type { Listing } from '../../wire/protocol';
import { isAwaited, Listings } from './listings';
import { useMyGames } from './use-my-games';

const GROUPS = ['Your turn', 'In progress', 'Finished'];

const groupOf = (listing: Listing) =>
  GROUPS[isAwaited(listing) ? 0 : listing.status === 'over' ? 2 : 1];

export default function MyGames() {
  const catalog = useLoaded(listGames);
  const { value: mine, error } = useMyGames();
  const games = catalog.value;
  const due = mine?.filter(isAwaited).length;
  useTitle(due ? `(${due}) My games` : 'My games');
  return (
    <div class="page narrow stack">
      <h1>My games</h1>
      {!mine || !games ? (
        <Loading error={error ?? catalog.error} />
      ) : mine.length ? (
        GROUPS.map((title) => {
          const listings = mine.filter((listing) => groupOf(listing) === title);
          return listings.length > 0 && <Listings key={title} {...{ title, listings, games }} />;
        })
      ) : (
        <p class="listings-empty soft">
          You have no games yet. To bring them from another device, open Settings there.
        </p>
      )}
      <div class="row">
        <LinkButton kind="primary" icon="plus" href="./">
          New game
        </LinkButton>
        <LinkButton icon="upload" href="replay">
          Open a saved game
        </LinkButton>
      </div>
    </div>
  );
}
