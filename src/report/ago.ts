import { formatDistanceStrict } from "date-fns/formatDistanceStrict";

export function ago(then: string, now: string): string {
  return formatDistanceStrict(then, now, { addSuffix: true });
}
