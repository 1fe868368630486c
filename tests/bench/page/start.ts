import { createAudio } from "bankroll";

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Runs `work` with an engine on `context`. A measure with a diagnostic is void. */
export async function withAudio<Result>(context, work: (audio) => Promise<Result>) {
  const codes: string[] = [];
  const audio = await createAudio({
    context,
    mediaUrl: "/title/media/",
    continuousVoices: 10_000,
    onDiagnostic: ({ code }) => codes.push(code),
  });
  const result = await work(audio).finally(() => audio.dispose());
  if (codes.length) throw new Error(codes.join());
  return result;
}
