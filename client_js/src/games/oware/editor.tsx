import { pitsEditor } from '../kalah/pits-editor';

export default pitsEditor('oware');
