// Connects the page of class results to Python in a worker.

import { report } from "../homework/report-page.js"
import { listen } from "./python.js"

listen(({ send, reply, failure }) => {
  if (reply) report.receive(reply)
  else if (send) report.connected(send)
  else
    report.disconnected(
      failure ? `Python could not run (${failure}). Reload the page to try again.` : "Loading Python…",
    )
})
