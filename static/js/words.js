// The page carries the scripts' few sentences, already translated.

export const word = (name) => document.querySelector(`#words [data-word="${name}"]`).textContent;
