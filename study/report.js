// One time for the video, the plots and the tags. With no video, the page keeps it.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const tags = all(".tags button");
  const readout = document.querySelector("#player output");
  let video = document.querySelector("#player video");
  let current = null;

  // Made as markup, which takes the namespace of the chart.
  function draw(chart, markup) {
    chart.insertAdjacentHTML("beforeend", markup);
    return chart.lastElementChild;
  }

  const cursors = all("[data-clock]").map((chart) => {
    const [seconds, left, right, top, bottom] = chart.dataset.clock.split(" ").map(Number);
    const place = (time) => left + (Math.min(time, seconds) / seconds) * (right - left);
    for (const tag of tags) {
      const shape = `M${place(Number(tag.dataset.at))} ${top + 13}l-6 -13h12z`;
      const flag = draw(chart, `<path class="flag" d="${shape}"><title></title></path>`);
      flag.dataset.at = tag.dataset.at;
      flag.firstChild.textContent = tag.querySelector("strong").textContent;
    }
    const follow = (event) => {
      if (event.buttons !== 1 || event.target.matches(".flag")) return;
      const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(chart.getScreenCTM().inverse());
      seek(Math.min(Math.max((x - left) / (right - left), 0), 1) * seconds);
    };
    chart.addEventListener("pointerdown", follow);
    chart.addEventListener("pointermove", follow);
    const cursor = draw(chart, '<path class="cursor"/>');
    return (time) => cursor.setAttribute("d", `M${place(time)} ${top}V${bottom}`);
  });

  const walkers = all(".walker").map((dot) => {
    const track = dot.dataset.track.split(" ").map((point) => point.split(",").map(Number));
    dot.setAttribute("r", 7);
    return (time) => {
      const [, x, y] = track.findLast(([at]) => at <= time) ?? track[0];
      dot.setAttribute("cx", x);
      dot.setAttribute("cy", y);
    };
  });

  function show(time) {
    for (const move of [...cursors, ...walkers]) move(time);
    const tenths = Math.round(time * 10);
    readout.textContent = `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
    // A video ends up to a frame short of the run.
    const latest = tags.findLast((tag) => Number(tag.dataset.at) <= time + 0.05);
    if (latest === current) return;
    current?.removeAttribute("aria-current");
    current = latest;
    if (!current) return;
    current.setAttribute("aria-current", "true");
    const list = current.closest("ol");
    const hidden = current.offsetTop + current.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(current.offsetTop, Math.max(list.scrollTop, hidden));
  }

  function seek(time) {
    if (video) video.currentTime = time;
    show(time);
  }

  function doWithoutVideo() {
    video?.remove();
    video = null;
    document.getElementById("no-video").hidden = false;
  }

  function play() {
    if (!video) return;
    show(video.currentTime);
    if (!video.paused) requestAnimationFrame(play);
  }

  document.addEventListener("click", (event) => {
    const target = event.target.closest("[data-at]");
    if (target) seek(Number(target.dataset.at));
  });
  show(0);
  if (!video) return;
  const fit = () => video.classList.toggle("wide", video.videoWidth > 2 * video.videoHeight);
  video.addEventListener("loadedmetadata", fit);
  video.addEventListener("play", play);
  video.addEventListener("timeupdate", () => video && show(video.currentTime));
  video.addEventListener("error", doWithoutVideo);
  fit();
  if (video.error) doWithoutVideo();
})();
