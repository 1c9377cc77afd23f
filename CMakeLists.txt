cmake_minimum_required(VERSION 3.21)
project(Weft VERSION 0.1.0 LANGUAGES C)
