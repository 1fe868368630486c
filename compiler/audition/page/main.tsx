import { render } from "preact";
import { App } from "./app.tsx";
import { startLoading } from "./loading.ts";

const page = document.querySelector("#page")!;
page.replaceChildren();
render(<App />, page);
startLoading();
