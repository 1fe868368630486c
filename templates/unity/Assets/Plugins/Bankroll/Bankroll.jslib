// Joins Bankroll.cs to the bridge in the global.js of `bankroll compile --format js`.
// It is ES5, which every version of Unity's Emscripten reads.
var BankrollLibrary = {
  $BankrollLink: {
    bridge: null,
    // The calls that were made before the script had come.
    early: [],
    lastPlaying: 0,
    listener: 0,

    call: function (name) {
      var values = Array.prototype.slice.call(arguments, 1);
      if (BankrollLink.bridge) BankrollLink.bridge[name].apply(null, values);
      else BankrollLink.early.push([name, values]);
    },

    begin: function (bridge) {
      BankrollLink.bridge = bridge;
      BankrollLink.early.splice(0).forEach(function (call) {
        bridge[call[0]].apply(null, call[1]);
      });
    },

    // With no script the game goes on in silence, and must not wait for ever.
    silentBridge: function (error) {
      console.error("Bankroll: " + error);
      var answers = {
        load: function (name, callback) {
          setTimeout(callback, 0, name, error);
        },
        onEnd: function (playing, callback) {
          setTimeout(callback, 0, playing, "failed");
        },
      };
      answers.hold = answers.load;
      return new Proxy(answers, {
        get: function (_, name) {
          return answers[name] || function () {};
        },
      });
    },

    // `kind` is a Bankroll.Notice.
    notify: function (kind, id, text, bar, beat, seconds) {
      var listener = BankrollLink.listener;
      var size = lengthBytesUTF8(text) + 1;
      var pointer = _malloc(size);
      stringToUTF8(text, pointer, size);
      try {
        {{{ makeDynCall("viiiiif", "listener") }}}(kind, id, pointer, bar, beat, seconds);
      } finally {
        _free(pointer);
      }
    },
  },

  Bankroll_Init: function (scriptUrl, listener) {
    var script = document.createElement("script");
    BankrollLink.listener = listener;
    script.src = UTF8ToString(scriptUrl);
    script.onload = script.onerror = function () {
      BankrollLink.begin(
        window.Bankroll
          ? window.Bankroll.createBridge({ handedness: "left" })
          : BankrollLink.silentBridge("Cannot load " + script.src)
      );
    };
    document.head.appendChild(script);
  },

  // The bridge counts its playing IDs in the same way.
  Bankroll_Post: function (name, object) {
    BankrollLink.call("post", UTF8ToString(name), object);
    return ++BankrollLink.lastPlaying;
  },
  Bankroll_Stop: function (playing, seconds) {
    BankrollLink.call("stop", playing, seconds);
  },
  Bankroll_Pause: function (playing, seconds) {
    BankrollLink.call("pause", playing, seconds);
  },
  Bankroll_Resume: function (playing, seconds) {
    BankrollLink.call("resume", playing, seconds);
  },
  Bankroll_Seek: function (playing, seconds) {
    BankrollLink.call("seek", playing, seconds);
  },
  Bankroll_StopAll: function (object, seconds) {
    BankrollLink.call("stopAll", object, seconds);
  },
  Bankroll_SetState: function (group, value) {
    BankrollLink.call("setState", UTF8ToString(group), UTF8ToString(value));
  },
  Bankroll_SetSwitch: function (group, value, object) {
    BankrollLink.call("setSwitch", UTF8ToString(group), UTF8ToString(value), object);
  },
  Bankroll_SetParameter: function (name, value, object) {
    BankrollLink.call("setParameter", UTF8ToString(name), value, object);
  },
  Bankroll_PostTrigger: function (name, object) {
    BankrollLink.call("postTrigger", UTF8ToString(name), object);
  },
  Bankroll_SetPosition: function (object, x, y, z) {
    BankrollLink.call("setPosition", object, x, y, z);
  },
  Bankroll_SetOrientation: function (object, x, y, z, upX, upY, upZ) {
    BankrollLink.call("setOrientation", object, x, y, z, upX, upY, upZ);
  },
  Bankroll_Release: function (object) {
    BankrollLink.call("release", object);
  },
  Bankroll_SetBusVolume: function (bus, volume) {
    BankrollLink.call("setBusVolume", UTF8ToString(bus), volume);
  },
  Bankroll_PauseBus: function (bus, seconds) {
    BankrollLink.call("pauseBus", UTF8ToString(bus), seconds);
  },
  Bankroll_ResumeBus: function (bus, seconds) {
    BankrollLink.call("resumeBus", UTF8ToString(bus), seconds);
  },
  Bankroll_StopBus: function (bus, seconds) {
    BankrollLink.call("stopBus", UTF8ToString(bus), seconds);
  },
  Bankroll_SetLanguage: function (language) {
    BankrollLink.call("setLanguage", UTF8ToString(language));
  },
  Bankroll_Unload: function (name) {
    BankrollLink.call("unload", UTF8ToString(name));
  },
  Bankroll_Load: function (name, request) {
    BankrollLink.call("load", UTF8ToString(name), function (_, error) {
      BankrollLink.notify(0, request, error, 0, 0, 0);
    });
  },
  Bankroll_Hold: function (name, request) {
    BankrollLink.call("hold", UTF8ToString(name), function (_, error) {
      BankrollLink.notify(0, request, error, 0, 0, 0);
    });
  },
  Bankroll_ReleaseHold: function (name) {
    BankrollLink.call("releaseHold", UTF8ToString(name));
  },
  Bankroll_OnEnd: function (playing) {
    BankrollLink.call("onEnd", playing, function (_, reason) {
      BankrollLink.notify(1, playing, reason, 0, 0, 0);
    });
  },
  Bankroll_OnMarker: function (playing) {
    BankrollLink.call("onMarker", playing, function (_, label, position) {
      BankrollLink.notify(2, playing, label, 0, 0, position);
    });
  },
  Bankroll_OnBeat: function (playing) {
    BankrollLink.call("onBeat", playing, function (_, bar, beat, delay) {
      BankrollLink.notify(3, playing, "", bar, beat, delay);
    });
  },
};

autoAddDeps(BankrollLibrary, "$BankrollLink");
mergeInto(LibraryManager.library, BankrollLibrary);
