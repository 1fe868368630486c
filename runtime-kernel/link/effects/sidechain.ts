/** The Sidechain Mix that an effect sends to or listens to. */
export interface SidechainSettings {
  /** Its ID. */
  sidechain?: number;
  /** With "emitter", each emitter and each listener has a mix of its own. */
  sidechainScope?: "global" | "emitter";
}

export interface SidechainReceiveSettings extends SidechainSettings {
  /** dB. */
  volume: number;
}

export interface SidechainSendSettings extends SidechainReceiveSettings {
  /** The mix's channels: 1 or 2. */
  sidechainChannels: number;
  /** Delays what passes through by as long as the mix does. */
  delayOutput: boolean;
}
