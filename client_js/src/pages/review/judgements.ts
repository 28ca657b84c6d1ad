import { t } from '@lingui/core/macro';
import { useEffect, useState } from 'preact/hooks';
import { inWords } from '../../i18n/phrases';
import { Problem } from '../../i18n/problem';
import { Refused } from '../../net/http';
import { connection } from '../../net/session';
import { explain } from '../../ui/notices';
import type { Judgement } from '../../wire/protocol';
import type { Subject } from './entry';

/** The server's verdicts so far. A new socket asks again, and so does `retry`. */
export function useJudgements(subject: Subject) {
  const [judged, setJudged] = useState<Judgement[]>([]);
  const [problem, setProblem] = useState<unknown>(null);
  const [attempts, setAttempts] = useState(0);

  useEffect(() => {
    const room = typeof subject === 'string' ? subject : null;
    let whole = false;
    const stopListening = connection.listen((message) => {
      if (message.type !== 'review' || message.room !== room) return;
      const { start, moves, total } = message;
      whole = start + moves.length === total;
      const { problem, key } = message;
      setProblem(problem && new Problem(() => inWords({ message: problem, key })));
      setJudged((known) => (start <= known.length ? [...known.slice(0, start), ...moves] : known));
    });
    const stopAsking = connection.onEverySocket(() => {
      if (whole) return;
      connection
        .request(
          typeof subject === 'string'
            ? { type: 'review', room: subject }
            : { type: 'review_record', record: subject },
        )
        .catch((error) => {
          const code = error instanceof Refused && error.code;
          if (code === 'too_large')
            setProblem(
              new Problem(() => t`This saved game is too large to review: the limit is 64 KiB.`),
            );
          else if (code !== 'disconnected') setProblem(error);
        });
    });
    return () => {
      stopListening();
      stopAsking();
      // A room's review ends on leaving the room.
      if (!room && !whole) connection.cancel({ type: 'review_record', record: null });
    };
  }, [subject, attempts]);

  return { judged, problem: explain(problem), retry: () => setAttempts(attempts + 1) };
}
