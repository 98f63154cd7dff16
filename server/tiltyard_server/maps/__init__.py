"""The files that a GM brings: pictures, and Universal VTT maps. Nothing here knows a socket or a store."""
