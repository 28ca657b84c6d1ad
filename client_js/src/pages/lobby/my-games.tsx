import {
  awaitedGames,
  loadOlderGames,
  myGames,
  myGamesProblem,
  olderCursor,
  useFreshGames,
} from '../../app/my-games';
import { useTitle } from '../../app/router';
import { isAwaited } from '../../app/standing';
import { listGames } from '../../games/catalog';
import { LinkButton } from '../../ui/button';
import { Loading, useLoaded } from '../../ui/lazy';
import { Listings } from './listings';

export default function MyGames() {
  useTitle('My games');
  useFreshGames();
  const { value: games, error } = useLoaded(listGames);
  const mine = myGames.value;
  const others = mine?.filter((listing) => !isAwaited(listing)) ?? [];
  const groups = [
    { title: 'Your turn', listings: awaitedGames.value },
    { title: 'In progress', listings: others.filter(({ status }) => status !== 'over') },
    { title: 'Finished', listings: others.filter(({ status }) => status === 'over') },
  ].filter(({ listings }) => listings.length);
  return (
    <div class="page narrow stack">
      <h1>My games</h1>
      {!mine || !games ? (
        <Loading error={myGamesProblem.value ?? error} />
      ) : mine.length ? (
        groups.map((group) => (
          <Listings
            key={group.title}
            {...group}
            games={games}
            loadMore={olderCursor.value && group === groups.at(-1) ? loadOlderGames : undefined}
          />
        ))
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
