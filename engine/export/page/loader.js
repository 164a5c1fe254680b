// Downloads the engine and the game, opens the saves and starts the engine, which finds them in krkrPage.
"use strict";

const element = (id) => document.getElementById(id);

function showEnd(message) {
	element("status").textContent = message;
	element("progress").hidden = true;
	element("again").hidden = element("cover").hidden = false;
	element("again").onclick = () => location.reload();
	if (document.fullscreenElement) document.exitFullscreen();
}

async function request(name) {
	// Asking the server each time keeps a cached engine from meeting a newer game.
	const response = await fetch(name, { cache: "no-cache" });
	if (!response.ok) throw new Error(`${name}: the server answered ${response.status}.`);
	return response;
}

// The sizes come from the manifest, because a server that compresses gives another length or none.
function downloadAll(sizes, names) {
	const total = names.reduce((sum, name) => sum + sizes[name], 0);
	const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
	let arrived = 0;
	return Promise.all(names.map(async (name) => {
		const reader = (await request(name)).body.getReader();
		const bytes = new Uint8Array(sizes[name]);
		let filled = 0;
		for (let part; !(part = await reader.read()).done; filled += part.value.length) {
			if (filled + part.value.length <= bytes.length) bytes.set(part.value, filled);
			arrived += part.value.length;
			element("progress").value = arrived / total;
			element("status").textContent = `Loading: ${megabytes(arrived)} of ${megabytes(total)} MB`;
		}
		if (filled !== bytes.length) throw new Error(`${name} is not the file that was exported, or did not arrive whole.`);
		return bytes;
	}));
}

const resultOf = (operation) => new Promise((resolve, reject) => {
	operation.onsuccess = () => resolve(operation.result);
	operation.onerror = () => reject(operation.error);
});

// Each address has a database of its own, since games on one site may have the same name.
// With no database the game still plays, and each attempt to save says why it failed.
async function openSaves() {
	let database;
	try {
		const opening = indexedDB.open(`krkr${new URL(".", location).pathname}`, 1);
		opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "name" });
		database = await resultOf(opening);
	} catch (error) {
		return { saves: [], keep: (name, data, done) => done(data && String(error)) };
	}
	let leaving = false;
	addEventListener("pagehide", () => { leaving = true; });
	return {
		saves: await resultOf(database.transaction("files").objectStore("files").getAll()),
		keep(name, data, done) {
			try {
				const transaction = database.transaction("files", "readwrite", { durability: "strict" });
				const files = transaction.objectStore("files");
				if (data) files.put({ name, data, modified: Date.now() });
				else files.delete(name);
				transaction.commit();
				// A page that is closing hears no more answers, and the game may have more to save.
				if (leaving) return done(null);
				transaction.oncomplete = () => done(null);
				transaction.onabort = () => done(String(transaction.error));
			} catch (error) {
				done(String(error));
			}
		},
	};
}

// The engine's last words on failing start with its name.
function watchLog() {
	const write = fs.writeSync.bind(fs), decoder = new TextDecoder();
	const log = { failure: "" };
	fs.writeSync = (descriptor, bytes) => {
		const text = decoder.decode(bytes);
		if (text.startsWith("krkr: ")) log.failure = text;
		return write(descriptor, bytes);
	};
	return log;
}

async function play() {
	if (location.protocol === "file:") throw new Error("This folder must be on a web server. A browser cannot start it from the disk.");
	const manifest = await (await request("krkr-export.json")).text();
	const { files } = JSON.parse(manifest);
	const [engine, archive] = await downloadAll(files, ["krkr.wasm", "game.zip"]);
	element("status").textContent = "Starting";
	const go = new Go(), log = watchLog();
	const { instance } = await WebAssembly.instantiate(engine, go.importObject);
	globalThis.krkrPage = { manifest, archive, ...await openSaves() };
	// The game shuts down when the page is left, so a page that the browser kept has nothing to go on with.
	addEventListener("pageshow", (event) => event.persisted && location.reload());
	let status;
	go.exit = (code) => { status = code; };
	const running = go.run(instance);
	element("cover").hidden = true;
	await running;
	if (status) throw new Error(log.failure || `The game stopped with status ${status}.`);
}

play().then(() => showEnd("The game has ended."), (error) => showEnd(error.message));
