import type { MediaAccess, Obtain, ObtainedMedia } from "./obtain.ts";

/** A thirtieth of a second of silence, as Ogg Opus. */
const PROBE =
  "T2dnUwACAAAAAAAAAAABAAAAAAAAAByf9dkBE09wdXNIZWFkAQE4AYC7AAAAAABPZ2dTAAAAAAAAAAAAAAEAAAABAAAAh1hgGgEQT3B1c1RhZ3MAAAAAAAAAAE9nZ1MABHgHAAAAAAAAAQAAAAIAAABGsNUSAgcGCAvmOyOrYAgIrLMOxg==";

const probes = /* @__PURE__ */ new WeakMap<MediaAccess, Promise<boolean>>();

async function decodesOgg(access: MediaAccess): Promise<boolean> {
  // A headless engine has its own decoders.
  if (!access.download) return true;
  const bytes = Uint8Array.from(atob(PROBE), (character) => character.charCodeAt(0));
  return new OfflineAudioContext(1, 1, 48_000).decodeAudioData(bytes.buffer).then(
    () => true,
    () => false,
  );
}

/** Obtains Ogg media, or its fallback where the probe or the file itself fails. */
export function oggOrElse(ogg: ObtainedMedia, fallback: ObtainedMedia): Obtain {
  return async (access, held) => {
    const obtain = (media: ObtainedMedia): Promise<Float32Array[]> =>
      media.obtain?.(access, held) ?? access.decode(media);
    // The host will discard the Ogg file's lead-in, which the fallback does not have.
    const obtainFallback = async (): Promise<Float32Array[]> =>
      (await obtain(fallback)).map((samples) => {
        const padded = new Float32Array((ogg.skip ?? 0) + samples.length);
        padded.set(samples, ogg.skip);
        return padded;
      });
    if (!probes.has(access)) probes.set(access, decodesOgg(access));
    if (!(await probes.get(access))) return obtainFallback();
    return obtain(ogg).catch(obtainFallback);
  };
}
