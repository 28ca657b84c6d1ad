import { t } from '@lingui/core/macro';
import { useLayoutEffect, useState } from 'preact/hooks';
import { useTitle } from '../../app/router';
import { listGames, suitsTwo } from '../../games/catalog';
import { connection } from '../../net/session';
import { Loading, useLoaded } from '../../ui/lazy';
import { toastError } from '../../ui/notices';
import type { Listing, OpenSeek } from '../../wire/protocol';
import { LobbyTournaments } from '../tournaments/in-lobby';
import { Listings } from './listings';
import { OnlineMembers } from './online';
import { QuickPairing } from './quick-pairing';
import { Seekers } from './seekers';
import './lobby.css';

/** The listed rooms, newest first, and the seeks, as they change. */
function useLobby(): { rooms: Listing[] | null; seeks: OpenSeek[] } {
  const [seeks, setSeeks] = useState<OpenSeek[]>([]);
  const [rooms, setRooms] = useState<Listing[] | null>(null);
  useLayoutEffect(() => {
    const known = new Map<string, Listing>();
    const stopListening = connection.listen((message) => {
      if (message.type === 'seeks') setSeeks(message.seeks);
      if (message.type !== 'lobby') return;
      if (message.whole) known.clear();
      for (const listing of message.rooms) known.set(listing.room, listing);
      for (const room of message.gone) known.delete(room);
      setRooms([...known.values()].sort((a, b) => b.created - a.created));
    });
    const stopAsking = connection.onEverySocket(() =>
      connection.request({ type: 'lobby' }).catch(toastError),
    );
    return () => {
      stopListening();
      stopAsking();
      connection.cancel({ type: 'lobby', follow: false });
    };
  }, []);
  return { rooms, seeks };
}

export default function Lobby() {
  useTitle(t`Lobby`);
  const { value: games, error } = useLoaded(listGames);
  const { rooms, seeks } = useLobby();
  if (!games) return <Loading error={error} />;
  return (
    <div class="page lobby">
      <h1>{t`Lobby`}</h1>
      <QuickPairing games={games.filter(suitsTwo)} />
      {rooms ? (
        <div class="stack">
          {seeks.length > 0 && <Seekers seeks={seeks} games={games} />}
          <Listings
            id="open"
            title={t`Open seats`}
            games={games}
            listings={rooms.filter(({ status }) => status === 'waiting')}
            empty={t`No room has a free seat just now. List one of your own, and it appears here.`}
          />
          <LobbyTournaments games={games} />
          <OnlineMembers />
          <Listings
            id="playing"
            title={t`Games to watch`}
            games={games}
            listings={rooms.filter(({ status }) => status === 'playing')}
            empty={t`No listed game is being played.`}
          />
        </div>
      ) : (
        <Loading />
      )}
    </div>
  );
}
