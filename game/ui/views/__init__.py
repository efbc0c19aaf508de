"""Things that scenes draw: boards, faces, nets and charts."""
