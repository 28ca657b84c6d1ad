export default function Organise() {
  return null;
}
