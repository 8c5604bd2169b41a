/** Told, many times a second, what long work is doing. Only the CLI listens. */
export type ProgressListener = (activity: string, done?: number) => void;

let listener: ProgressListener | undefined;

export function listenToProgress(next: ProgressListener | undefined): void {
  listener = next;
}

/** Cheap enough to call for every row. */
export function progress(activity: string, done?: number): void {
  if (done === undefined || (done & 0xfff) === 0) listener?.(activity, done);
}
