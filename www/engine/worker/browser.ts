import type { Request } from "./protocol.js";
import { serve } from "./serve.js";

const handle = serve((reply, transfer) => postMessage(reply, { transfer }));
onmessage = (event: MessageEvent<Request>) => handle(event.data);
