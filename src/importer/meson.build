# The helper program that reads models through assimp.
