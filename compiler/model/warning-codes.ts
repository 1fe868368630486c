export interface WarningKind {
  /** The heading under which a summary counts its cases. */
  cause: string;
  remedy?: string;
}

const GENERATE_AGAIN = "Generate the SoundBanks again.";

/** Every warning and note. A case can give a more exact cause or remedy than its code's. */
export const WARNINGS = {
  WARN_MISSING_OBJECT: {
    cause: "Objects are in no bank",
    remedy: "Add the bank that holds each to the input.",
  },
  WARN_MISSING_BUS: { cause: "Buses are in no bank", remedy: "Add Init.bnk to the input." },
  WARN_MISSING_MEDIA: {
    cause: "Media files are missing",
    remedy: "Add the .wem files, or the banks or packages that hold them.",
  },
  WARN_UNKNOWN_PLUGIN: {
    cause: "A plug-in cannot play",
    remedy: "To play it with your own code, give --plugin ID=MODULE#EXPORT.",
  },
  WARN_PLUGIN_MEDIA: {
    cause: "A mapped plug-in is not given its media",
    remedy: "Put that data in its code.",
  },
  WARN_NO_IMPULSE: {
    cause: "Impulse responses are missing",
    remedy: "Add the banks that hold them, or give WAV files with --impulse.",
  },
  WARN_EFFECT_PLACE: {
    cause: "Plug-ins are where they cannot play",
    remedy: "Move the plug-in in Wwise.",
  },
  WARN_SEND_CYCLE: {
    cause: "Sends feed their own bus",
    remedy: "Remove one send of the cycle.",
  },
  WARN_MODULATOR_CYCLE: {
    cause: "Modulators drive each other",
    remedy: "Remove one curve of the cycle.",
  },
  WARN_TRACK_PROPERTY: {
    cause: "RTPCs on blend tracks cannot be applied",
    remedy: "Put the RTPC on the track's children.",
  },
  WARN_UNKNOWN_PARAMETER: {
    cause: "RTPCs or states drive unknown properties",
    remedy: "Drive another property, or accept the base value.",
  },
  WARN_UNKNOWN_ACTION: {
    cause: "Actions are of unknown types",
    remedy: "Do it from the game.",
  },
  WARN_SETTING_IGNORED: {
    cause: "Settings are not applied",
    remedy: "Get the same sound another way in Wwise.",
  },

  WARN_EMPTY_EVENT: {
    cause: "Events have no actions",
    remedy: "Give the event an action, or delete it.",
  },
  WARN_MISSING_TARGET: {
    cause: "Actions or ducks have no target",
    remedy: "Set the target, or add its bank.",
  },
  WARN_NOT_PLAYABLE: {
    cause: "Events play objects that give no sound",
    remedy: "Play a child of the actor-mixer, or the track's segment.",
  },
  WARN_NO_MIDI_TARGET: {
    cause: "MIDI clips have no instrument",
    remedy: "Give the track, or the music above it, a MIDI target.",
  },
  WARN_NEVER_STOPPED: {
    cause: "No event stops some endless sounds",
    remedy: "Stop the sound from the game, or add a Stop event.",
  },
  WARN_REFLECTIONS: {
    cause: "Early reflections sends are left out",
    remedy: "Use an aux send to a reverb.",
  },

  WARN_MISSING_INIT_BANK: {
    cause: "Init.bnk is missing",
    remedy: "Add the Init.bnk that was generated with these banks.",
  },
  WARN_MISSING_BANK: {
    cause: "Banks that the metadata lists are missing",
    remedy: "Add the bank, or generate the SoundBanks again.",
  },
  WARN_BANK_COPIES: {
    cause: "Different files are the same bank",
    remedy: "Remove the other if it is stale.",
  },
  WARN_CONFLICTING_COPIES: {
    cause: "Banks hold different copies of objects",
    remedy: "Generate all the banks again, together.",
  },
  WARN_OBJECT_SKIPPED: { cause: "Objects cannot be read", remedy: "Generate the bank again." },
  WARN_CHUNK_SKIPPED: { cause: "Chunks of banks are skipped" },
  WARN_MEDIA_CODEC: {
    cause: "Media is in a codec that cannot be converted",
    remedy:
      "In Wwise, choose Vorbis, WEM Opus, ADPCM or PCM in its conversion settings, and generate the SoundBanks for Web, Windows, Mac or Linux.",
  },
  WARN_MEDIA_MALFORMED: { cause: "Media files cannot be read", remedy: GENERATE_AGAIN },
  WARN_MEDIA_TRUNCATED: {
    cause: "Media files are truncated",
    remedy: "Copy or generate the media again.",
  },
  WARN_MEDIA_PREFETCH_ONLY: {
    cause: "Streamed files are missing",
    remedy: "Copy the streamed files along with the banks.",
  },
  WARN_UNIDENTIFIED_MEDIA: {
    cause: "Files have no media ID",
    remedy: "Add the metadata, or name each file <id>.wem.",
  },
  WARN_BAD_METADATA: {
    cause: "Metadata cannot be read",
    remedy: "Generate it again, or save it as UTF-8.",
  },
  WARN_UNNAMED_EVENTS: {
    cause: "Events have no names",
    remedy:
      "Add SoundbanksInfo.xml or .json, the banks' .txt files or Wwise_IDs.h, or pass --names.",
  },
  WARN_NAME_MISMATCH: {
    cause: "Names do not hash to their IDs",
    remedy: "Check whether the file was edited, or saved in an encoding other than UTF-8.",
  },
  WARN_MISSING_ORIGINAL: {
    cause: "Originals are missing",
    remedy: "Add what is missing to the project's Originals.",
  },
  WARN_UNUSABLE_ORIGINAL: { cause: "Missing media cannot be made from the project" },
  WARN_BROKEN_REFERENCE: {
    cause: "Objects refer to others that no work unit holds",
    remedy: "Add the work unit that is missing, or mend the reference in Wwise.",
  },
  WARN_WORK_UNIT_COPIES: {
    cause: "Different files are the same work unit",
    remedy: "Remove the copy.",
  },
  WARN_UNKNOWN_KEY: { cause: "A library has unknown keys", remedy: "Correct or remove the key." },
  WARN_CONFLICTING_DEFAULT: {
    cause: "Parameters have several defaults",
    remedy: 'Set the default in "parameters".',
  },
  WARN_UNUSED_PLUGIN: {
    cause: "Mapped plug-ins are not in the title",
    remedy: "Correct the name, or drop the mapping.",
  },
  WARN_OVER_FULL_SCALE: {
    cause: "The mix passes full scale",
    remedy: "Lower the sounds or their bus.",
  },
  WARN_UNUSED_PATTERN: {
    cause: "Lookup patterns match nothing",
    remedy: "Correct or remove the pattern.",
  },

  INFO_PLATFORM_CHOSEN: {
    cause: "One of several platforms is used",
    remedy: "Pass --platform to choose another.",
  },
  INFO_MEDIA_FROM_ORIGINALS: { cause: "Media is made from the project's originals" },
  INFO_LANGUAGE_SETTINGS: {
    cause: "Settings differ between languages",
    remedy: "If that matters, compile each language alone.",
  },
  INFO_UNKNOWN_CODE: { cause: "Levels are given to codes that do not exist" },
} as const satisfies Record<`${"WARN" | "INFO"}_${string}`, WarningKind>;
