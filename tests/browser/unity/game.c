// Stands for a Unity game. The test calls its steps, and reads what it prints.
#include <emscripten.h>
#include <stdio.h>
#include "bankroll.h"

#define SHIP -1234

static int engine, music;

static void hear(int notice, int id, const char *text, int bar, int beat, float seconds) {
  if (notice == Loaded) printf("loaded %d %s\n", id, text);
  if (notice == Ended) printf("ended %d %s\n", id, text);
  if (notice == Marker) printf("marker %d %s %.2f\n", id, text, seconds);
  if (notice == Beat) printf("beat %d %d.%d\n", id, bar, beat);
}

// All of this comes before the script has loaded.
EMSCRIPTEN_KEEPALIVE void start(int lost) {
  Bankroll_Init(lost ? "/nowhere/global.js" : "/sound/global.js", hear);
  Bankroll_SetLanguage("English(US)");
  Bankroll_Load("main", 1);
  Bankroll_Load("Mian", 2);
  Bankroll_SetState("Alert", "Red");
  Bankroll_SetSwitch("Size", "Large", SHIP);
  Bankroll_SetParameter("Throttle", 0, SHIP);
  Bankroll_SetPosition(SHIP, 1, 2, 3);
  Bankroll_SetOrientation(0, 0, 0, 1, 0, 1, 0);
  engine = Bankroll_Post("engine", SHIP);
  Bankroll_OnEnd(engine);
  Bankroll_SetSwitch("Size", "Small", SHIP);
}

EMSCRIPTEN_KEEPALIVE void quieten(void) { Bankroll_SetBusVolume("Master Audio Bus", 0.5); }
EMSCRIPTEN_KEEPALIVE void hold(void) { Bankroll_Pause(engine, 0); }

EMSCRIPTEN_KEEPALIVE void go_on(void) {
  Bankroll_Seek(engine, 0);
  Bankroll_Resume(engine, 0);
}

EMSCRIPTEN_KEEPALIVE void open_menu(void) {
  Bankroll_Hold("Main", 3);
  Bankroll_PauseBus("Master Audio Bus", 0);
}

EMSCRIPTEN_KEEPALIVE void close_menu(void) {
  Bankroll_ResumeBus("Master Audio Bus", 0);
  Bankroll_ReleaseHold("Main");
}

EMSCRIPTEN_KEEPALIVE void talk(void) {
  Bankroll_Stop(engine, 0);
  Bankroll_Release(SHIP);
  int line = Bankroll_Post("line", 0);
  Bankroll_OnMarker(line);
  Bankroll_OnEnd(line);
}

EMSCRIPTEN_KEEPALIVE void play(void) {
  music = Bankroll_Post("music", 0);
  Bankroll_OnBeat(music);
  Bankroll_OnEnd(music);
  Bankroll_PostTrigger("Win", 0);
}

EMSCRIPTEN_KEEPALIVE void finish(void) {
  Bankroll_StopBus("Master Audio Bus", 0);
  Bankroll_StopAll(0, 0);
  Bankroll_Unload("Main");
}
