// What can be done about a line of the chat or a player. It is loaded when first opened.
import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { member } from '../../net/membership';
import type { Room } from '../../net/room';
import { connection } from '../../net/session';
import { Button, LinkButton } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { useInputGuard } from '../../ui/input-guard';
import { profilePath } from '../../ui/member-mark';
import { toast, toastError } from '../../ui/notices';
import type { ChatLine, PersonRow } from '../../wire/protocol';
import { PersonName, Quote } from '../organise/person';
import ReportDialog from '../organise/report-dialog';
import { briefName, hideLine, Restraints } from '../organise/restraints';

export interface Subject {
  /** A line's writer, or the others who have a seat. */
  people: PersonRow[];
  line?: ChatLine;
}

interface Props extends Subject {
  room: Room;
  /** Left out where there is no chat. */
  onMute?(player: string): void;
  onClose(): void;
}

function Menu({ room, person, line, onMute, onClose }: Props & { person: PersonRow }) {
  const [reporting, setReporting] = useState<{ line?: ChatLine } | null>(null);
  const guard = useInputGuard(person.player);
  const { player } = person;
  const name = briefName(person);
  if (reporting)
    return (
      <ReportDialog
        player={player}
        name={person.name}
        line={reporting.line}
        room={room.id}
        onClose={onClose}
      />
    );

  const mute = () => {
    onMute?.(player);
    onClose();
  };
  const block = () =>
    connection
      .request({ type: 'block', player, name: person.name })
      .then(() => {
        room.chat.value = room.chat.value.filter((one) => one.player !== player);
        toast(t`${name} is blocked. You can undo this in your account.`);
      }, toastError)
      .then(onClose);
  return (
    <Dialog title={name} onClose={onClose}>
      <div class="action-list" {...guard}>
        {line && <Quote text={line.text} />}
        {person.member && (
          <LinkButton icon="person" href={profilePath(person.member)}>
            {t`See their profile`}
          </LinkButton>
        )}
        {onMute && (
          <Button icon="muted" onClick={mute}>
            {t`Mute ${name}`}
          </Button>
        )}
        {member.value && (
          <Button icon="block" onClick={block}>
            {t`Block ${name}`}
          </Button>
        )}
        {line && (
          <Button icon="flag" onClick={() => setReporting({ line })}>
            {t`Report this line`}
          </Button>
        )}
        <Button icon="flag" onClick={() => setReporting({})}>
          {t`Report ${name}`}
        </Button>
        {member.value?.role === 'organiser' && (
          <>
            <h3>{t`As an organiser`}</h3>
            {line && (
              <Button icon="hidden" onClick={() => hideLine(room.id, line.number).then(onClose)}>
                {t`Hide the line`}
              </Button>
            )}
            <Restraints person={person} onDone={onClose} />
          </>
        )}
      </div>
    </Dialog>
  );
}

export default function ChatMenu(props: Props) {
  const { people, onClose } = props;
  const [person, setPerson] = useState(people.length === 1 ? people[0] : undefined);
  if (person) return <Menu {...props} person={person} />;
  return (
    <Dialog title={t`Which player?`} onClose={onClose}>
      <div class="action-list">
        {people.map((one) => (
          <Button key={one.player} onClick={() => setPerson(one)}>
            <PersonName person={one} />
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
