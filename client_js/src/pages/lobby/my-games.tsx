import { t } from '@lingui/core/macro';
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
import { member } from '../../net/membership';
import { LinkButton } from '../../ui/button';
import { Loading, useLoaded } from '../../ui/lazy';
import { explain } from '../../ui/notices';
import { Listings } from './listings';

export default function MyGames() {
  useTitle(t`My games`);
  useFreshGames();
  const { value: games, error } = useLoaded(listGames);
  const mine = myGames.value;
  const others = mine?.filter((listing) => !isAwaited(listing)) ?? [];
  const groups = [
    { id: 'awaited', title: t`Your turn`, listings: awaitedGames.value },
    {
      id: 'playing',
      title: t`In progress`,
      listings: others.filter(({ status }) => status !== 'over'),
    },
    {
      id: 'over',
      title: t({ message: 'Finished', context: 'list of games' }),
      listings: others.filter(({ status }) => status === 'over'),
    },
  ].filter(({ listings }) => listings.length);
  return (
    <div class="page narrow stack">
      <h1>{t`My games`}</h1>
      {!mine || !games ? (
        <Loading error={explain(myGamesProblem.value) || error} />
      ) : groups.length ? (
        groups.map((group) => (
          <Listings
            key={group.id}
            {...group}
            games={games}
            loadMore={olderCursor.value && group === groups.at(-1) ? loadOlderGames : undefined}
          />
        ))
      ) : (
        <p class="listings-empty soft">
          {member.value
            ? t`You have no games yet.`
            : t`You have no games yet. To bring them from another device, open Settings there.`}
        </p>
      )}
      <div class="row">
        <LinkButton kind="primary" icon="plus" href="./">
          {t`New game`}
        </LinkButton>
        <LinkButton icon="upload" href="replay">
          {t`Open a saved game`}
        </LinkButton>
      </div>
    </div>
  );
}
