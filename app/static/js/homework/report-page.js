// The page of class results. It only carries the files to Python, and shows what comes back.

import { find, findAll } from "../elements.js"
import { base64, saveFile } from "../files.js"
import { dropped, picked } from "./dropped-files.js"

export const root = find(document, "[data-report]")
const home = new URL(root.dataset.home ?? "", document.baseURI) // the links start from there
const limits = JSON.parse(root.dataset.limits ?? "")
const [zone, status, faults, results, clear] = ["drop", "status", "faults", "results", "clear"].map((name) =>
  find(root, `[data-${name}]`),
)

/** @type {[path: string, content: string | null, bytes: number][]} */
let held = []
/** @type {((text: string) => void) | null} */
let send = null
let waitingFor = "Connecting…"
let unanswered = 0
let gradebook = ""

/** What a socket or a worker talks to. */
export const report = {
  /** @param {(text: string) => void} sender */
  connected(sender) {
    send = sender
    if (!unanswered) return
    unanswered = 0
    ask()
  },
  /** @param {string} why */
  disconnected(why) {
    send = null
    waitingFor = why
    showStatus()
  },
  /** @param {string} text */
  receive(text) {
    if (--unanswered > 0 || !held.length) return
    const reply = JSON.parse(text)
    gradebook = reply.csv
    results.innerHTML = reply.html ?? "" // Jinja has escaped it
    for (const link of findAll(results, "a:not([href^='#'])")) {
      // In a new tab, since leaving this page would let go of the files.
      Object.assign(link, { href: new URL(link.getAttribute("href") ?? "", home), target: "_blank" })
    }
    showFaults(reply.faults ?? [])
    showStatus()
  },
}

function ask() {
  unanswered++
  send?.(JSON.stringify({ handedIn: held.map(([path, content]) => [path, content]) }))
  showStatus()
}

function showStatus() {
  const count = `${held.length} ${held.length === 1 ? "file" : "files"}.`
  status.textContent = held.length
    ? `${count} ${!unanswered ? "You can add more." : send ? "Counting…" : waitingFor}`
    : ""
  clear.hidden = !held.length
}

/** @param {string[]} lines */
function showFaults(lines) {
  find(faults, "ul").replaceChildren(
    ...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  )
  faults.hidden = !lines.length
}

/** @param {import("./dropped-files.js").Named[]} files */
async function add(files) {
  const sizes = files.map(([, { size }]) => (size > limits.each ? 0 : size))
  const bytes = [...sizes, ...held.map(([, , size]) => size)].reduce((sum, size) => sum + size, 0)
  if (!files.length) throw new Error("there were no files in it")
  if (held.length + files.length > limits.files || bytes > limits.megabytes * 2 ** 20) {
    throw new Error(
      `this page takes up to ${limits.files} files and ${limits.megabytes} MB. For more, use theta0 report`,
    )
  }
  const contents = await Promise.all(files.map(([, file]) => (file.size > limits.each ? null : base64(file))))
  for (const [index, [path]] of files.entries()) held.push([path, contents[index], sizes[index]])
  ask()
}

const refuse = (/** @type {Error} */ { message }) => showFaults([`Nothing was added: ${message.replace(/\.$/, "")}.`])

for (const picker of /** @type {HTMLInputElement[]} */ (findAll(root, "[data-picker]"))) {
  find(root, `[data-choose=${picker.dataset.picker}]`).addEventListener("click", () => picker.click())
  picker.addEventListener("change", () => {
    add(picked(picker)).catch(refuse)
    picker.value = ""
  })
}
// Anywhere on the page, since the browser would otherwise open the file in its place.
addEventListener("dragover", (event) => {
  event.preventDefault()
  zone.classList.add("over")
})
addEventListener("dragleave", () => zone.classList.remove("over"))
addEventListener("drop", (event) => {
  event.preventDefault()
  zone.classList.remove("over")
  if (event.dataTransfer) dropped(event.dataTransfer, limits.files).then(add).catch(refuse)
})
clear.addEventListener("click", () => {
  held = []
  results.replaceChildren()
  showFaults([])
  showStatus()
  find(root, "[data-choose=files]").focus()
})
results.addEventListener("click", (event) => {
  if (!(event.target instanceof Element && event.target.closest("[data-gradebook]"))) return
  event.preventDefault()
  saveFile("grades.csv", gradebook, "text/csv")
})
