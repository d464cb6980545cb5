FROM similarities;
