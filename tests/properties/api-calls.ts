import { distancePositioning } from "bankroll";
import { samples, type Scene } from "./api-scene.ts";

const nothing = () => {};
const XYZ = { x: 1, y: 2, z: 3 };
const TURN = { ...XYZ, upX: 0, upY: 1, upZ: 0 };

/**
 * A right call of each export, with every option, and by the names that its errors use. A method is
 * "owner.name", where the owner is in the scene. A name that starts with "..." is a rest parameter.
 */
export function rightCalls(scene: Scene): Record<string, Record<string, unknown>> {
  const { audio, emitter, listener, playing, sound, Events, Buses, States, Switches } = scene;
  const event = Events.engine;
  const bus = Buses.busy;
  const parameter = scene.Parameters.speed;
  const positioning = distancePositioning();
  const ramp = { seconds: 0.01, curve: "exponential" };
  const change = { seconds: 0.01, curve: "sCurve", bypassRamp: true };
  const fading = { event, fade: 0.02, curve: "sine" };
  const routing = { bus, volume: 0.5, positioning };
  const timing = { loop: [0.01, 0.05], offset: 0.01, duration: 1 };
  const soundOptions = { ...routing, ...timing, pitch: 100, playbackRate: 1, maxInstances: 2 };
  const box = { centre: [1, 0, -1], size: [1, 2, 3], rotation: [0, 1, 0, 1] };
  const plugin = { name: "own", read: nothing, create: nothing, parameters: { 0: "gain" } };
  const engineOptions = {
    seed: 1,
    language: "English",
    oneShotVoices: 8,
    continuousVoices: 8,
    maxLateSeconds: 1,
    stallSeconds: 1,
    handedness: "left",
    channels: "5.1",
    onDiagnostic: nothing,
    mediaUrl: "/audio/",
    workletUrl: "/units/",
    fetch: nothing,
    autoResume: true,
  };
  const headless = { ...engineOptions, media: ".", publicFolder: ".", sampleRate: 44_100 };
  const each = (names: string, values: object) =>
    Object.fromEntries(names.split(" ").map((name) => [name, values]));

  return {
    ...each("audio.post emitter.post", { event }),
    ...each("audio.setParameter emitter.setParameter", { parameter, value: 50 }),
    ...each("audio.setSwitch emitter.setSwitch", { value: Switches.floor.wood }),
    ...each("audio.emitter audio.flush audio.dispose emitter.dispose", {}),
    ...each("analyser.dispose profiler.snapshot profiler.stop", {}),
    ...each("analyser.waveform analyser.spectrum", { into: new Float32Array(32) }),
    "audio.setState": { value: States.mood.tense },
    "audio.load": { "...items": event },
    "audio.step": { seconds: 0.001 },
    "audio.finish": { maxSeconds: 0.001 },
    "emitter.setPosition": XYZ,
    "playing.stop": { seconds: 0.02 },
    "profiler.monitor": { buses: { muted: [bus], soloed: [] } },

    createAudio: { options: engineOptions },
    ...each("createHeadlessAudio interceptAudio", { options: headless }),
    encodeFloatWav: { audio: samples() },
    at: { audio, time: 0.01, calls: () => emitter.post(event) },
    setLanguage: { audio, language: "French" },
    ...each("enableSimd memoryUsed updateFollowers loadHrtf createMixStream", { audio }),
    ...each("suspendAudio resumeAudio pauseWhileHidden", { audio }),
    loadWith: {
      audio,
      items: [event],
      options: { onProgress: nothing, signal: AbortSignal.any([]) },
    },
    ...each("unload hold", { audio, "...items": event }),
    setMemoryBudget: { audio, bytes: 1e6 },
    watchState: { audio, listener: nothing },
    showUnmuteButton: { audio, options: { parent: scene.element, label: "On", className: "on" } },
    setAudioSessionType: { audio, type: "playback" },

    ...each("stop stopLoops pause", { target: playing, options: fading }),
    resume: { target: emitter, options: { ...fading, all: true } },
    ...each("pauseBus stopBus", { audio, bus, options: { fade: 0.02, curve: "sine" } }),
    resumeBus: { audio, bus, options: { fade: 0.02, curve: "sine", all: true } },
    breakLoops: { target: emitter, options: { event } },
    seek: {
      target: emitter,
      position: 0.5,
      options: { event, fraction: true, snapToMarker: true },
    },
    ...each("playbackPosition musicPosition", { playing }),
    ...each("onMarker onEnd", { playing, callback: nothing }),
    onMusic: { playing, callbacks: { beat: nothing }, options: { lead: 0.1 } },
    postTrigger: { target: emitter, trigger: scene.Triggers.hit },

    setParameter: { owner: playing, parameter, value: 50, change },
    resetParameter: { owner: emitter, parameter, change },
    getParameter: { owner: emitter, parameter },
    ...each("resetSwitch getSwitch", { owner: emitter, group: Switches.floor }),
    ...each("resetState getState", { audio, group: States.mood }),
    speak: {
      speaker: emitter,
      dialogue: scene.Dialogues.greet,
      values: { floor: "wood" },
      options: { after: playing, delay: 0.01 },
    },
    postMidi: {
      poster: emitter,
      event,
      messages: [{ type: "noteOn", key: 60, velocity: 90, duration: 0.01, channel: 2, time: 0 }],
    },
    postExternal: {
      poster: emitter,
      event: Events.radio,
      sources: [[scene.ExternalSources.message, samples()]],
    },

    setListenerPosition: { listener, ...XYZ },
    setListenerOrientation: { listener: audio, ...TURN },
    setPanningRule: { audio, rule: "headphones" },
    createListener: { audio },
    setDefaultListeners: { audio, listeners: [audio, listener] },
    setListeners: { emitter, listeners: [listener] },
    setListenerSpatialisation: { listener, spatialised: false, gains: [1, 0] },
    setOrientation: { emitter, ...TURN },
    setPositions: {
      emitter,
      positions: [{ position: [1, 2, 3], front: [0, 0, 1], up: [0, 1, 0] }],
      mode: "sources",
    },
    setScaling: { emitter, factor: 2 },
    ...each("setObstruction setOcclusion", { emitter, amount: 0.5 }),
    ...each("setDiffraction setTransmissionLoss", { emitter, amount: 0.5 }),
    setDistanceProbe: { listener, probe: emitter },
    setBusEmitter: { audio, bus, emitter },
    follow: {
      target: emitter,
      object: { worldMatrix: Float64Array.from({ length: 16 }, (_, at) => +(at % 5 === 0)) },
      options: { only: "position", centre: [0, 1, 0], front: "-z" },
    },
    followEveryFrame: { audio, minSeconds: 0.1 },
    setHrtf: { emitter, enabled: true },

    createReverbZone: {
      audio,
      shape: { centre: [1, 2, 3], radius: 4 },
      options: { bus: Buses.hall, level: 0.5, priority: 1, blend: 2 },
    },
    createRoom: {
      audio,
      shape: box,
      options: { bus: Buses.hall, level: 0.5, transmissionLoss: 0.5, tone: event },
    },
    createPortal: { audio, box, options: { between: [scene.room, scene.otherRoom], open: 0.5 } },
    fillShape: { emitter, shape: box },
    getAuxSends: { emitter },
    "portal.setOpen": { amount: 0.5, seconds: 0.01 },
    ...each("zone.dispose room.dispose portal.dispose", {}),

    setAuxSends: { emitter, sends: [{ bus: Buses.hall, level: 0.5 }] },
    connectInput: { audio, source: scene.node },
    ...each("defineEffect defineSource", { definition: plugin }),
    setVolume: { target: emitter, volume: 0.5, ramp },
    setPan: { target: playing, pan: 0.5, ramp },
    setMuted: { target: emitter, muted: true, ramp },
    setBusVolume: { audio, bus, volume: 0.5, ramp },
    setBusPan: { audio, bus, pan: 0.5, ramp },
    setBusMuted: { audio, bus, muted: true, ramp },
    setLimiter: { audio, enabled: true, options: { ceiling: -1 } },
    createBus: { options: { parent: bus, positioning } },
    disposeBus: { audio, bus: scene.ownBus },
    createSound: { audio, source: samples(), options: soundOptions },
    playSound: { poster: emitter, sound, options: soundOptions },
    disposeSound: { audio, sound },
    distancePositioning: {
      settings: {
        distanceModel: "linear",
        minDistance: 1,
        maxDistance: 50,
        rolloff: 1,
        cone: { inner: 90, outer: 180, volume: -6 },
      },
    },
    feed: { audio, source: scene.node, options: { ...routing, emitter } },
    feedMicrophone: { audio, options: { ...routing, emitter, constraints: {} } },
    createAnalyser: {
      target: audio,
      options: {
        bus,
        fftSize: 64,
        smoothing: 0.5,
        channel: "left",
        minDecibels: -90,
        maxDecibels: -10,
      },
    },
    createVisualiser: {
      analyser: scene.analyser,
      canvas: scene.canvas,
      options: {
        show: "both",
        bars: 8,
        animate: false,
        background: "red",
        spectrumColor: "red",
        waveformColor: "red",
      },
    },
    profile: { audio, options: { onLog: nothing, nameOf: nothing } },
  };
}
