// A result gives so many picks: ticking one more lets go of another.

document.addEventListener("change", ({ target }) => {
  const most = Number(target.form?.dataset.picks);
  if (!most || target.type !== "checkbox") return;
  const others = [...target.form.querySelectorAll("[type=checkbox]:checked")].filter((box) => box !== target);
  if (target.checked && others.length >= most) others[0].checked = false;
});
