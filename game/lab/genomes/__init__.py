"""Kinds of genome. Each lays out genes, breeds them, and turns them into a net."""
